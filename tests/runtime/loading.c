#include "loading.h"

char *written_by(text_writer *write, const e_value *v)
{
    const size_t size = write(&e_value_descriptor, v, NULL, 0);
    char *text = malloc(size + 1);

    assert_int_equal(write(&e_value_descriptor, v, text, size + 1), size);
    return text;
}

char *written(const e_value *v)
{
    return written_by(shapec_to_yaml, v);
}

static void load_or_say_why(text_reader *read, e_value *out, const char *text, size_t size,
                            shapec_arena *arena)
{
    shapec_error err;
    char message[256];

    if (read(&e_value_descriptor, out, text, size, arena, &err)) {
        shapec_error_format(&err, message, sizeof message);
        fail_msg("%.200s\n%s", text, message);
    }
}

static void comes_back_by(text_writer *write, text_reader *read, const e_value *v)
{
    shapec_arena arena = shapec_arena_heap();
    char *text = written_by(write, v);
    e_value again = E_VALUE_INIT;

    load_or_say_why(read, &again, text, strlen(text), &arena);
    if (!e_value_equal(v, &again))
        fail_msg("%.200s does not come back", text);
    free(text);
    shapec_arena_free(&arena);
}

void comes_back(const e_value *v)
{
    comes_back_by(shapec_to_yaml, shapec_from_yaml, v);
    comes_back_by(shapec_to_block_yaml, shapec_from_yaml, v);
    comes_back_by(shapec_to_json, shapec_from_json, v);
}

void loads_by(text_reader *read, const char *text, size_t size, const char *expected)
{
    shapec_arena arena = shapec_arena_heap();
    char *copy = calloc(size + 1, 1);
    e_value v = E_VALUE_INIT;

    /* Freed before the value is used, so that the sanitizer sees any pointer into it. */
    load_or_say_why(read, &v, memcpy(copy, text, size), size, &arena);
    free(copy);
    assert_ok(e_value_validate(&v, NULL));
    copy = written(&v);
    assert_string_equal(copy, expected);
    free(copy);
    comes_back(&v);
    shapec_arena_free(&arena);
}

void loads_sized(const char *text, size_t size, const char *expected)
{
    loads_by(shapec_from_yaml, text, size, expected);
}

void loads(const char *text, const char *expected)
{
    loads_sized(text, strlen(text), expected);
}

void refuses_by(text_reader *read, const char *text, size_t size, shapec_status status,
                const char *message)
{
    shapec_arena arena = shapec_arena_heap();
    e_value v;
    unsigned char before[sizeof v];
    shapec_error err;

    memset(&v, 0xa5, sizeof v);
    memcpy(before, &v, sizeof v);
    assert_int_not_equal(read(&e_value_descriptor, &v, text, size, &arena, &err), SHAPEC_OK);
    (void)message;
    assert_error(err, message);
    assert_int_equal(err.status, status);
    assert_int_equal(read(&e_value_descriptor, &v, text, size, &arena, NULL), status);
    assert_memory_equal(&v, before, sizeof v);
    assert_int_equal(shapec_arena_size(&arena), 0);
}

void refuses_sized(const char *text, size_t size, shapec_status status, const char *message)
{
    refuses_by(shapec_from_yaml, text, size, status, message);
}

void refuses(const char *text, shapec_status status, const char *message)
{
    refuses_sized(text, strlen(text), status, message);
}

char *nested(const char *open, size_t times, const char *middle, const char *close)
{
    char *text = malloc((strlen(open) + strlen(close)) * times + strlen(middle) + 1);
    char *end = text;

    for (size_t i = 0; i <= times * 2; i++) {
        const char *part = i < times ? open : i == times ? middle : close;

        memcpy(end, part, strlen(part) + 1);
        end += strlen(part);
    }
    return text;
}

uint64_t random_bits(void)
{
    static uint64_t state = 88172645463325252;

    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}
