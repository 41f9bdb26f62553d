/* The runtime's only way to the heap. A freestanding build has none of it. */
#include "shapec_private.h"

#if __STDC_HOSTED__
#include <stdlib.h>

const struct shapec_heap_ shapec_system_heap_ = {realloc, free};

shapec_arena shapec_arena_heap(void)
{
    return (shapec_arena){.heap_ = &shapec_system_heap_};
}
#endif
