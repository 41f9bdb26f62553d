/* Loads standard input in the environment's locale, and prints the value or the error. */
#include "every.gen.h"

#include <locale.h>
#include <stdio.h>

int main(void)
{
    static char text[1 << 24];
    const size_t size = fread(text, 1, sizeof text, stdin);
    shapec_arena arena = shapec_arena_heap();
    shapec_error err;
    e_value v;

    if (!setlocale(LC_ALL, "")) /* NOLINT(concurrency-mt-unsafe): there is one thread */
        return 1;
    if (e_value_from_yaml(&v, text, size, &arena, &err))
        shapec_error_format(&err, text, sizeof text);
    else
        e_value_to_yaml(&v, text, sizeof text);
    shapec_arena_free(&arena);
    printf("%.1f\n%s\n", 0.5, text);
    return 0;
}
