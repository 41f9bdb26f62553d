/* The runtime's only way to the heap. */
#include "core/private.h"

#if SHAPEC_HAS_HEAP_
#include <stdlib.h>

const struct shapec_heap_ shapec_system_heap_ = {realloc, free};

shapec_arena shapec_arena_heap(void)
{
    return (shapec_arena){.heap_ = &shapec_system_heap_};
}
#endif
