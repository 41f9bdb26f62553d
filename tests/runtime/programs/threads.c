/* Several threads use one value, and the same descriptors, at once. */
#include "every.gen.h"
#include "shapec_bind.h"

#include <pthread.h>
#include <stdio.h>

enum {
    THREADS = 4,
    ROUNDS = 200
};

static bool use(const e_value *shared, shapec_arena *arena)
{
    char text[512];
    const size_t size = e_value_to_yaml(shared, text, sizeof text);
    shapec_binder binder;
    shapec_error err;
    e_value v;

    if (e_value_validate(shared, &err) || e_value_from_yaml(&v, text, size, arena, &err) ||
        !e_value_equal(&v, shared) || e_value_clone(&v, shared, arena) ||
        e_value_hash(&v) != e_value_hash(shared))
        return false;
    shapec_bind_begin(&binder, &e_value_descriptor, arena, &err);
    shapec_bind_text(&binder, SHAPEC_STR("element"), SHAPEC_STR("glod"));
    return shapec_bind_end(&binder, &v) == SHAPEC_INVALID &&
           shapec_error_format(&err, text, sizeof text) > 0;
}

static void *work(void *shared)
{
    shapec_arena arena = shapec_arena_heap();
    bool ok = true;

    for (int i = 0; ok && i < ROUNDS; i++) {
        ok = use(shared, &arena);
        shapec_arena_free(&arena);
    }
    return ok ? shared : NULL;
}

int main(void)
{
    static const char text[] = "map: {a: {device: {name: a, range: {high: 1}}}, b: {f64: 1e-300}}";
    shapec_arena arena = shapec_arena_heap();
    pthread_t threads[THREADS];
    int agreed = 0;
    e_value shared;

    if (e_value_from_yaml(&shared, text, sizeof text - 1, &arena, NULL))
        return 1;
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, work, &shared))
            return 1;
    for (int i = 0; i < THREADS; i++) {
        void *result = NULL;

        agreed += pthread_join(threads[i], &result) == 0 && result;
    }
    shapec_arena_free(&arena);
    printf("%d agree\n", agreed);
    return 0;
}
