/* Loads texts from standard input, each after a line "TYPE SIZE IS_JSON", and prints a line for
 * each. */
#include <stdio.h>
#include <stdlib.h>

#include "t.gen.h"
#include "types.h" /* TYPES(X) */

static char text[1 << 20];
static char line[1 << 22];

static void report(const shapec_error *err)
{
    (void)shapec_error_format(err, line, sizeof line);
    printf("%s %s\n", shapec_status_name(err->status), line);
}

typedef shapec_status text_reader(const shapec_type *type, void *out, const char *text, size_t size,
                                  shapec_arena *arena, shapec_error *err);

static const struct {
    size_t (*write)(const shapec_type *type, const void *v, char *buf, size_t size);
    text_reader *read;
} styles[] = {
    {shapec_to_yaml, shapec_from_yaml},
    {shapec_to_block_yaml, shapec_from_yaml},
    {shapec_to_json, shapec_from_json},
};

/* After a tab, and with \v for each line break. */
static void print_style(void)
{
    putchar('\t');
    for (const char *at = line; *at; at++)
        putchar(*at == '\n' ? '\v' : *at);
}

/* What is loaded must be valid, and must come back equal from each style that it is written in. */
#define LOADER(T) \
    static void load_##T(text_reader *read, size_t size, shapec_arena *arena) \
    { \
        static T value; \
        static T again; \
        shapec_error err; \
        if (read(&T##_descriptor, &value, text, size, arena, &err)) { \
            report(&err); \
            return; \
        } \
        printf("%s ", T##_validate(&value, NULL) ? "UNSOUND" : "OK"); \
        for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) { \
            size_t length = styles[i].write(&T##_descriptor, &value, line, sizeof line); \
            print_style(); \
            if (styles[i].read(&T##_descriptor, &again, line, length, arena, NULL) || \
                !T##_equal(&value, &again)) \
                printf(" UNSOUND"); \
        } \
        putchar('\n'); \
    }
TYPES(LOADER)

#define ENTRY(T) load_##T,
static void (*const loaders[])(text_reader *, size_t, shapec_arena *) = {TYPES(ENTRY)};

int main(void)
{
    char header[64];
    while (fgets(header, sizeof header, stdin)) {
        char *rest = NULL;
        size_t type = strtoul(header, &rest, 10);
        size_t size = strtoul(rest, &rest, 10);
        text_reader *read = strtoul(rest, NULL, 10) ? shapec_from_json : shapec_from_yaml;
        if (size > sizeof text || fread(text, 1, size, stdin) != size)
            return 1;
        shapec_arena arena = shapec_arena_heap();
        loaders[type](read, size, &arena);
        shapec_arena_free(&arena);
    }
    return 0;
}
