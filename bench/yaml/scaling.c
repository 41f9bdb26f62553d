/* Prints the least time to load large.yaml, the bytes that the arena holds, and the value's own. */
#include "model.gen.h"
#include "sides.h"

#include <time.h>

void bench_main(void)
{
    const shapec_str text = read_file("large.yaml");
    shapec_arena arena = shapec_arena_heap();
    shapec_arena exact = shapec_arena_fixed(malloc(text.size * 2), text.size * 2);
    double least = 0;
    b_large v;

    for (int round = 0; round < 5; round++) {
        shapec_arena_free(&arena);

        const clock_t start = clock();

        BENCH_REQUIRE(b_large_from_yaml(&v, text.data, text.size, &arena, NULL) == SHAPEC_OK);

        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

        least = round == 0 || seconds < least ? seconds : least;
    }
    /* A clone takes just what the value needs. */
    BENCH_REQUIRE(b_large_clone(&v, &v, &exact) == SHAPEC_OK);
    printf("%f %zu %zu\n", least, shapec_arena_size(&arena), shapec_arena_size(&exact));
}
