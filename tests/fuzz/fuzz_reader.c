/* libFuzzer's target: whatever loads must be valid, and survive being written and cloned.
 * It reads JSON if FUZZ_JSON is defined, and otherwise YAML. */
#include "every.gen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

static _Noreturn void fail(const char *condition)
{
    (void)fprintf(stderr, "does not hold: %s\n", condition);
    abort();
}

#ifdef FUZZ_JSON
#define READ shapec_from_json
#else
#define READ shapec_from_yaml
#endif

typedef size_t text_writer(const shapec_type *type, const void *v, char *buf, size_t size);

static void check_round_trip(text_writer *write, const e_value *v, shapec_arena *arena)
{
    const size_t size = write(&e_value_descriptor, v, NULL, 0);
    char *text = malloc(size + 1);
    e_value again;

    REQUIRE(size > 0 && text);
    REQUIRE(write(&e_value_descriptor, v, text, size + 1) == size && strlen(text) == size);
    REQUIRE(READ(&e_value_descriptor, &again, text, size, arena, NULL) == SHAPEC_OK);
    free(text);
    REQUIRE(e_value_equal(v, &again) && e_value_hash(v) == e_value_hash(&again));
}

#ifdef FUZZ_JSON
/* With no heap the verdict is the same, unless the scratch runs out. */
static void check_fixed(const uint8_t *data, size_t size, shapec_status expected, const e_value *v)
{
    const size_t room = 256 + size * 7 % 2048;
    shapec_arena arena = shapec_arena_heap();
    void *scratch = malloc(room);
    e_value again;
    const shapec_status status = shapec_from_json_fixed(
        &e_value_descriptor, &again, (const char *)data, size, &arena, NULL, scratch, room);

    free(scratch);
    REQUIRE(status == SHAPEC_NO_MEMORY || status == expected);
    REQUIRE(status || e_value_equal(v, &again));
    shapec_arena_free(&arena);
}
#endif

static void check_clone(const e_value *v)
{
    shapec_arena arena = shapec_arena_heap();
    e_value copy;

    REQUIRE(e_value_clone(&copy, v, &arena) == SHAPEC_OK && e_value_equal(v, &copy));
    shapec_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    shapec_arena arena = shapec_arena_heap();
    e_value v = E_VALUE_INIT;
    shapec_error err;
    const shapec_status status =
        READ(&e_value_descriptor, &v, (const char *)data, size, &arena, &err);

#ifdef FUZZ_JSON
    check_fixed(data, size, status, &v);
#endif
    if (status) {
        char message[1024];

        REQUIRE(err.status == status && err.line > 0 && err.column > 0);
        REQUIRE(v.kind == E_VALUE_KIND_NONE && shapec_arena_size(&arena) == 0);
        REQUIRE(shapec_error_format(&err, message, sizeof message) == strlen(message));
        REQUIRE(!strchr(message, '\n'));
    } else {
        REQUIRE(e_value_validate(&v, NULL) == SHAPEC_OK);
#ifdef FUZZ_JSON
        check_round_trip(shapec_to_json, &v, &arena);
#else
        check_round_trip(shapec_to_yaml, &v, &arena);
        check_round_trip(shapec_to_block_yaml, &v, &arena);
#endif
        check_clone(&v);
    }
    shapec_arena_free(&arena);
    return 0;
}
