/* Times two sides of a comparison in turn. A group defines bench_main; the harness has main. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Does the work `rounds` times, and gives a checksum of its answers. */
typedef uint64_t bench_side(size_t rounds);

void bench_main(void);

/* Stops the program if the checksums differ. Times are divided by `units`: the work in a round. */
void bench_compare(const char *work, size_t units, bench_side *ours, const char *peer,
                   bench_side *theirs);

/* A number below `limit`, from a sequence that is the same on every run. */
uint32_t bench_random(uint32_t limit);

/* Stops the program, saying that `what` failed. */
__attribute__((noreturn, cold)) void bench_fail(const char *what);

#define BENCH_REQUIRE(condition) ((condition) ? (void)0 : bench_fail(#condition))

/* Makes the compiler assume that what `pointer` points to is read and changed here. */
#define BENCH_ESCAPE(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

/* Defines a side whose round is the given statements, which add their answers to `sum`. */
#define BENCH_SIDE(name, ...) \
    static uint64_t name(size_t rounds) \
    { \
        uint64_t sum = 0; \
        for (size_t round = 0; round < rounds; round++) { \
            BENCH_ESCAPE(NULL); \
            __VA_ARGS__; \
        } \
        return sum; \
    }

/* Formats the name of a work. The text lasts until the next call. */
__attribute__((format(printf, 1, 2))) const char *bench_name(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
