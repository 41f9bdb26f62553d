/* Loads texts from standard input, each after a line "TYPE SIZE", and prints a line for each. */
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

/* What is loaded must be valid, and must come back equal from what is written. */
#define LOADER(T) \
    static void load_##T(size_t size, shapec_arena *arena) \
    { \
        static T value; \
        static T again; \
        shapec_error err; \
        if (T##_from_yaml(&value, text, size, arena, &err)) { \
            report(&err); \
            return; \
        } \
        size_t length = T##_to_yaml(&value, line, sizeof line); \
        bool is_sound = !T##_validate(&value, NULL) && \
                        !T##_from_yaml(&again, line, length, arena, NULL) && \
                        T##_equal(&value, &again); \
        printf("%s %s\n", is_sound ? "OK" : "UNSOUND", line); \
    }
TYPES(LOADER)

#define ENTRY(T) load_##T,
static void (*const loaders[])(size_t, shapec_arena *) = {TYPES(ENTRY)};

int main(void)
{
    char header[64];
    while (fgets(header, sizeof header, stdin)) {
        char *rest = NULL;
        size_t type = strtoul(header, &rest, 10);
        size_t size = strtoul(rest, NULL, 10);
        if (size > sizeof text || fread(text, 1, size, stdin) != size)
            return 1;
        shapec_arena arena = shapec_arena_heap();
        loaders[type](size, &arena);
        shapec_arena_free(&arena);
    }
    return 0;
}
