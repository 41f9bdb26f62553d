/* Arenas, and the stacks that are the binder's and the reader's working memory. */
#include "core/private.h"

enum {
    LEAST_BLOCK = 128,
    MOST_BLOCK = 1 << 20,
    LEAST_TO_HAND_OVER = 1 << 16
};

/* Starts each block of a heap arena. */
union shapec_block_ {
    union shapec_block_ *older;
    unsigned char room[SHAPEC_ALIGN]; /* so that what follows is aligned */
};

shapec_arena shapec_arena_fixed(void *buffer, size_t size)
{
    return (shapec_arena){.base_ = buffer, .size_ = buffer ? size : 0};
}

static void hold(shapec_arena *arena, union shapec_block_ *block, size_t size)
{
    block->older = arena->blocks_;
    arena->blocks_ = block;
    arena->held_ += size;
}

/* Blocks grow with the arena, but slowly, so that it never holds much more than it handed out. */
SHAPEC_NOINLINE static void *take_from_new_block(shapec_arena *arena, size_t size)
{
    const size_t usual = LEAST_BLOCK + shapec_clamp_(arena->held_ / 4, MOST_BLOCK);
    const bool alone = size > usual / 4;
    const size_t room = alone ? size : usual;
    union shapec_block_ *block;

    if (!arena->heap_ || room > SIZE_MAX / 2)
        return NULL;
    block = arena->heap_->resize(NULL, sizeof *block + room);
    if (!block)
        return NULL;
    hold(arena, block, sizeof *block + room);
    if (!alone) {
        arena->base_ = (unsigned char *)(block + 1);
        arena->size_ = room;
        arena->used_ = size;
    }
    return block + 1;
}

void *shapec_arena_take_(shapec_arena *arena, size_t size, size_t align)
{
    if (!arena || size == 0)
        return NULL;

    const size_t left = arena->size_ - arena->used_;
    const size_t padding = (0 - ((uintptr_t)arena->base_ + arena->used_)) & (align - 1);

    if (padding > left || size > left - padding)
        return take_from_new_block(arena, size);
    arena->used_ += padding + size;
    return arena->base_ + (arena->used_ - size);
}

/* A type's alignment divides its size. */
static size_t alignment_of(size_t size)
{
    const size_t sizes = size | SHAPEC_ALIGN;

    return sizes & (0 - sizes);
}

void *shapec_arena_alloc(shapec_arena *arena, size_t count, size_t size)
{
    return shapec_arena_take_(arena, shapec_times_(count, size), alignment_of(size));
}

shapec_str shapec_arena_text_(shapec_arena *arena, shapec_str text)
{
    if (text.size == 0)
        return SHAPEC_STR("");

    char *copy = shapec_arena_take_(arena, text.size + 1, 1);

    if (copy) {
        shapec_copy_(copy, text.data, text.size);
        copy[text.size] = '\0';
    }
    return (shapec_str){copy, text.size};
}

size_t shapec_arena_size(const shapec_arena *arena)
{
    return arena->heap_ ? arena->held_ : arena->used_;
}

void shapec_arena_rewind_(shapec_arena *arena, const shapec_arena *mark)
{
    while (arena->blocks_ != mark->blocks_) {
        union shapec_block_ *block = arena->blocks_;

        arena->blocks_ = block->older;
        arena->heap_->release(block);
    }
    *arena = *mark;
}

void shapec_arena_free(shapec_arena *arena)
{
    if (arena && arena->heap_)
        shapec_arena_rewind_(arena, &(shapec_arena){.heap_ = arena->heap_});
    else if (arena)
        arena->used_ = 0;
}

bool shapec_stack_grow_(shapec_stack_ *stack, size_t more)
{
    if (!stack->heap || stack->used > SIZE_MAX / 4 || more > SIZE_MAX / 4)
        return false;

    const size_t size = stack->used + stack->used / 2 + more + LEAST_BLOCK;
    unsigned char *base = stack->heap->resize(stack->on_heap ? stack->base : NULL, size);

    if (!base)
        return false;
    if (!stack->on_heap)
        shapec_move_(base, stack->base, stack->used);
    stack->base = base;
    stack->size = size;
    stack->on_heap = true;
    return true;
}

void *shapec_stack_move_out_(shapec_stack_ *stack, size_t start, size_t stride, shapec_arena *arena)
{
    const size_t size = stack->used - start;
    unsigned char *old = stack->base;

    if (!SHAPEC_SHORT_CUTS || size < LEAST_TO_HAND_OVER || size < stack->size / 8 * 5 ||
        !stack->on_heap || !arena || arena->heap_ != stack->heap) {
        void *copy = shapec_arena_take_(arena, size, alignment_of(stride));

        if (copy)
            shapec_copy_(copy, old + start, size);
        return copy;
    }

    /* The elements are most of a large stack, so the arena gets that, and what is below moves. */
    unsigned char *below = stack->heap->resize(NULL, start);

    if (!below)
        return NULL;
    stack->base = memcpy(below, old, start);
    hold(arena, (void *)old, stack->size);
    stack->size = stack->used = start;
    return old + start;
}

void shapec_stack_free_(shapec_stack_ *stack)
{
    if (stack->on_heap)
        stack->heap->release(stack->base);
    *stack = (shapec_stack_){.heap = stack->heap};
}
