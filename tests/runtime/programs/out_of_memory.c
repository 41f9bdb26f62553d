/* Fails each allocation of a load in turn. It is linked with a static libyaml and with --wrap, so
 * libyaml's own are among them. */
#include "every.gen.h"

#include <stdio.h>
#include <string.h>

static long allowed;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(name, parameters, arguments) \
    void *__real_##name parameters; \
    void *__wrap_##name parameters; \
    void *__wrap_##name parameters \
    { \
        return allowed-- == 0 ? NULL : __real_##name arguments; \
    }

WRAP(malloc, (size_t size), (size))
WRAP(realloc, (void *block, size_t size), (block, size))
WRAP(strdup, (const char *text), (text))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int main(void)
{
    static char text[1 << 16];
    const size_t size = fread(text, 1, sizeof text, stdin);
    shapec_status status = SHAPEC_NO_MEMORY;

    for (long failing = 0; status == SHAPEC_NO_MEMORY; failing++) {
        shapec_arena arena = shapec_arena_heap();
        e_value v = E_VALUE_INIT;
        shapec_error err;

        allowed = failing;
        status = e_value_from_yaml(&v, text, size, &arena, &err);
        if (!status)
            status = e_value_clone(&v, &v, &arena);
        else if (err.status != status || v.kind != E_VALUE_KIND_NONE || shapec_arena_size(&arena))
            return 1;
        /* A failure that went unreported would end the loop early. */
        if (status != SHAPEC_NO_MEMORY && allowed < 0)
            return 2;
        puts(shapec_status_name(status));
        shapec_arena_free(&arena);
    }
    return 0;
}
