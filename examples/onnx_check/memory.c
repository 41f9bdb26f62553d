/* A model is many small objects that all live until the end, so they are cut from large blocks. */
#define _DEFAULT_SOURCE /* for madvise */

#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* The size of a huge page. Faulting in small ones would take a third of the whole run. */
#define BLOCK_SIZE ((size_t)2 << 20)

typedef union block {
    union block *older;
    uint64_t aligned; /* so that what follows is */
} block;

static block *newest;
static char *room;
static size_t room_size;

_Noreturn static void run_out(void)
{
    (void)fputs("onnx_check: out of memory\n", stderr);
    exit(NOT_CHECKED);
}

/* Room for `size` bytes and more, up to the end of a huge page. */
static char *new_block(size_t *size)
{
    const size_t whole = (sizeof(block) + *size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
    block *fresh = aligned_alloc(BLOCK_SIZE, whole);

    if (!fresh)
        run_out();
#ifdef MADV_HUGEPAGE
    (void)madvise(fresh, whole, MADV_HUGEPAGE);
#endif
    fresh->older = newest;
    newest = fresh;
    *size = whole - sizeof(block);
    return (char *)(fresh + 1);
}

void *allocate(size_t count, size_t size)
{
    if (count > 1 && size > SIZE_MAX / 2 / count)
        run_out();

    const size_t needed = (count * size + sizeof(block) - 1) / sizeof(block) * sizeof(block);
    if (needed >= room_size) {
        room_size = needed;
        room = new_block(&room_size);
    }
    room += needed;
    room_size -= needed;
    return room - needed;
}

void free_all(void)
{
    while (newest) {
        block *older = newest->older;

        free(newest);
        newest = older;
    }
    room_size = 0;
}
