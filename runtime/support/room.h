/* The short cut of T_clone: copies views into the memory that an arena has at hand.
 *
 * Nothing is taken from the arena until shapec_room_close. If that is false, because the room ran
 * out or the value is broken, shapec_clone starts again, and grows the arena or gives the status.
 */
#ifndef SHAPEC_ROOM_H
#define SHAPEC_ROOM_H

typedef struct shapec_room {
    unsigned char *next;
    size_t left;
    bool failed;
} shapec_room;

/* False if there is no room at all. A build for size takes no short cut. */
static inline bool shapec_room_open(shapec_room *room, const shapec_arena *arena)
{
    if (!SHAPEC_SHORT_CUTS || !arena || !arena->base_)
        return false;
    room->next = arena->base_ + arena->used_;
    room->left = arena->size_ - arena->used_;
    room->failed = false;
    return true;
}

/* Opens the room, and lends `size` bytes at its far end until it closes. NULL if it cannot. */
static inline void *shapec_room_open_with(shapec_room *room, const shapec_arena *arena, size_t size,
                                          size_t align)
{
    if (!shapec_room_open(room, arena) || room->left < size + align)
        return NULL;
    room->left -= size;
    room->left -= (uintptr_t)(room->next + room->left) & (align - 1);
    return room->next + room->left;
}

static inline bool shapec_room_close(const shapec_room *room, shapec_arena *arena)
{
    if (!room->failed)
        arena->used_ = (size_t)(room->next - arena->base_);
    return !room->failed;
}

/* Whether there is nothing to close, as for a union's variant that has no view. A store to the
 * arena would make the next clone wait. */
static inline bool shapec_room_is_unused(const shapec_room *room, const shapec_arena *arena)
{
    return !room->failed && room->next == arena->base_ + arena->used_;
}

static inline bool shapec_room_check(shapec_room *room, uint64_t count, uint64_t most)
{
    room->failed |= count > most;
    return !room->failed;
}

static inline bool shapec_room_aligned(shapec_room *room, const void *member, size_t align)
{
    return shapec_room_check(room, (uintptr_t)member & (align - 1), 0);
}

/* Checks that an array of `size` characters holds a NUL. */
static inline void shapec_room_ended(shapec_room *room, const void *array, size_t size)
{
    if (((const char *)array)[size - 1])
        room->failed |= shapec_length_in_(array, size) == size;
}

/* A copy of `count` items, or NULL. A type's alignment divides its size, and is at most 8. */
SHAPEC_HOT_INLINE void *shapec_room_items(shapec_room *room, const void *items, size_t count,
                                          size_t size)
{
    const size_t align = (size | 8) & (0 - (size | 8));
    const size_t padding = (0 - (uintptr_t)room->next) & (align - 1);

    if (count == 0)
        return NULL;
    if (SHAPEC_UNLIKELY(count > SIZE_MAX / 2 / size || padding + count * size > room->left)) {
        room->failed = true;
        room->left = 0;
        return NULL;
    }

    unsigned char *copy = room->next + padding;

    room->next += padding + count * size;
    room->left -= padding + count * size;
    shapec_move_(copy, items, count * size);
    return copy;
}

/* The same for a bare pointer and a count field, which may not agree. */
SHAPEC_HOT_INLINE void *shapec_room_counted(shapec_room *room, const void *items, uint64_t count,
                                            size_t size)
{
    if (SHAPEC_UNLIKELY(count && (!items || shapec_is_past_size_(count)))) {
        room->failed = true;
        return NULL;
    }
    return shapec_room_items(room, items, (size_t)count, size);
}

/* The same where NULL would mean that the list is absent. */
SHAPEC_HOT_INLINE void *shapec_room_present(shapec_room *room, const void *items, uint64_t count,
                                            size_t size)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the macro only drops a const */
    return count ? shapec_room_counted(room, items, count, size) : SHAPEC_NO_ITEMS;
}

/* A copy that ends in NUL. */
SHAPEC_HOT_INLINE const void *shapec_room_text_(shapec_room *room, const void *data, size_t size)
{
    unsigned char *copy = room->next;

    if (size == 0)
        return "";
    if (SHAPEC_UNLIKELY(size >= room->left)) {
        room->failed = true;
        return "";
    }
    room->next += size + 1;
    room->left -= size + 1;
    shapec_move_(copy, data, size);
    copy[size] = 0;
    return copy;
}

SHAPEC_HOT_INLINE void shapec_room_str(shapec_room *room, shapec_str *text)
{
    text->data = (const char *)shapec_room_text_(room, text->data, text->size);
}

SHAPEC_HOT_INLINE void shapec_room_bytes(shapec_room *room, shapec_bytes *text)
{
    text->data = (const uint8_t *)shapec_room_text_(room, text->data, text->size);
}

/* `member` is the address of a pointer to any kind of char, and may be misaligned. */
SHAPEC_HOT_INLINE void shapec_room_cstring(shapec_room *room, void *member)
{
    const void *text = NULL;

    shapec_move_((void *)&text, member, sizeof text);
    if (text)
        text = shapec_room_text_(room, text, shapec_length_of_(text));
    shapec_move_(member, (const void *)&text, sizeof text);
}

#endif
