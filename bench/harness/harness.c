/* Usage: program [TEXT [SAMPLES]]. Runs the comparisons whose work holds TEXT, and prints a line
 * for each: the work, the peer, then pairs of seconds, shapec's first. */
#define _POSIX_C_SOURCE 200809L

#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SAMPLE_SECONDS 0.005

static const char *only = "";
static long samples = 21;

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds(bench_side *side, size_t rounds)
{
    const double start = now();

    side(rounds);
    return now() - start;
}

static size_t rounds_in_a_sample(bench_side *side)
{
    size_t rounds = 1;

    while (seconds(side, rounds) < SAMPLE_SECONDS) {
        BENCH_REQUIRE(rounds < SIZE_MAX / 2); /* else the compiler has removed the work */
        rounds *= 2;
    }
    return rounds;
}

void bench_compare(const char *work, size_t units, bench_side *ours, const char *peer,
                   bench_side *theirs)
{
    if (!strstr(work, only))
        return;

    const size_t our_rounds = rounds_in_a_sample(ours);
    const size_t their_rounds = rounds_in_a_sample(theirs);
    const size_t fewer = our_rounds < their_rounds ? our_rounds : their_rounds;

    if (ours(fewer) != theirs(fewer)) {
        (void)fprintf(stderr, "%s: shapec and %s give different answers\n", work, peer);
        exit(EXIT_FAILURE);
    }
    printf("%s\t%s", work, peer);
    for (long i = 0; i < samples; i++) {
        printf("\t%g", seconds(ours, our_rounds) / (double)our_rounds / (double)units);
        printf("\t%g", seconds(theirs, their_rounds) / (double)their_rounds / (double)units);
    }
    printf("\n");
}

uint32_t bench_random(uint32_t limit)
{
    static uint64_t state = 1;

    state = state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)((state >> 32) * limit >> 32);
}

const char *bench_name(const char *format, ...)
{
    static char name[128];
    va_list args;

    va_start(args, format);
    (void)vsnprintf(name, sizeof name, format, args);
    va_end(args);
    return name;
}

void bench_fail(const char *what)
{
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        only = argv[1];
    if (argc > 2)
        samples = strtol(argv[2], NULL, 10);
    bench_main();
    return EXIT_SUCCESS;
}
