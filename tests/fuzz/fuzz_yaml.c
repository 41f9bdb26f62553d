/* libFuzzer's target: whatever loads must be valid, and survive being written and cloned. */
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

static void check_round_trip(const e_value *v, shapec_arena *arena)
{
    const size_t size = e_value_to_yaml(v, NULL, 0);
    char *text = malloc(size + 1);
    e_value again;

    REQUIRE(size > 0 && text);
    REQUIRE(e_value_to_yaml(v, text, size + 1) == size && strlen(text) == size);
    REQUIRE(e_value_from_yaml(&again, text, size, arena, NULL) == SHAPEC_OK);
    free(text);
    REQUIRE(e_value_equal(v, &again) && e_value_hash(v) == e_value_hash(&again));
}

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
    const shapec_status status = e_value_from_yaml(&v, (const char *)data, size, &arena, &err);

    if (status) {
        char message[1024];

        REQUIRE(err.status == status && err.line > 0 && err.column > 0);
        REQUIRE(v.kind == E_VALUE_KIND_NONE && shapec_arena_size(&arena) == 0);
        REQUIRE(shapec_error_format(&err, message, sizeof message) == strlen(message));
        REQUIRE(!strchr(message, '\n'));
    } else {
        REQUIRE(e_value_validate(&v, NULL) == SHAPEC_OK);
        check_round_trip(&v, &arena);
        check_clone(&v);
    }
    shapec_arena_free(&arena);
    return 0;
}
