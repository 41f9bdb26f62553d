/* Reads the bits of two doubles and two floats from each line, and prints all answers about them.
 * It does no float operation of its own, so only generated code and the runtime are under test. */
#include "floats.gen.h"
#include "shapec_bind.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#ifdef INSIDE_FMA
#define TARGET __attribute__((target("fma"), flatten))
#else
#define TARGET
#endif

static void show(const char *name, shapec_status status, const void *value, size_t size)
{
    uint64_t bits = 0;

    memcpy(&bits, value, size);
    if (status)
        printf(" %s=%s", name, shapec_status_name(status));
    else
        printf(" %s=%" PRIx64, name, bits);
}

#define CALL(type, name, Result) \
    do { \
        Result result = 0; \
        show(#type "." #name, fl_##type##_##name(&result, &(type), NULL), &result, sizeof result); \
    } while (0)

#define SET(name, value) printf(" " #name "=%d", !fl_bounded_set_##name(&bounded, value))

/* Whether it is accepted by T_validate, and after being written and loaded. */
static void show_gain(float gain)
{
    fl_bounded bounded = FL_BOUNDED_INIT;
    fl_bounded loaded = FL_BOUNDED_INIT;
    char text[200];

    memcpy(&bounded.gain, &gain, sizeof gain);
    printf(" valid=%d", !fl_bounded_validate(&bounded, NULL));

    const size_t size = fl_bounded_to_yaml(&bounded, text, sizeof text);

    show("loaded", fl_bounded_from_yaml(&loaded, text, size, NULL, NULL), &loaded.gain,
         sizeof gain);
}

static void show_binding(double value)
{
    fl_bounded bound = FL_BOUNDED_INIT;
    shapec_binder binder;

    shapec_bind_begin(&binder, &fl_bounded_descriptor, NULL, NULL);
    shapec_bind_f64(&binder, SHAPEC_STR("gain"), value);
    show("bound", shapec_bind_end(&binder, &bound), &bound.gain, sizeof bound.gain);
}

TARGET static void answer(const uint64_t wide[2], const uint32_t narrow[2])
{
    fl_bounded bounded = FL_BOUNDED_INIT;
    fl_pair pair;
    fl_single single;

    memcpy(&pair, wide, sizeof pair);
    memcpy(&single, narrow, sizeof single);
    show("zero", SHAPEC_OK, &bounded.gain, sizeof bounded.gain);
    show("unset", SHAPEC_OK, &bounded.unset, sizeof bounded.unset);
    show("tenth", SHAPEC_OK, &bounded.ratio, sizeof bounded.ratio);
    /* clang-format off */
    CALL(pair, add, double); CALL(pair, sub, double); CALL(pair, mul, double);
    CALL(pair, div, double); CALL(pair, fused, double); CALL(pair, regrouped, double);
    CALL(pair, third, double); CALL(pair, itself, double); CALL(pair, nothing, double);
    CALL(pair, scaled, double); CALL(pair, negated, double); CALL(pair, size, double);
    CALL(pair, least, double); CALL(pair, most, double); CALL(pair, narrow, float);
    CALL(pair, down, int64_t); CALL(pair, up, int64_t); CALL(pair, nearest, int64_t);
    CALL(pair, lt, bool); CALL(pair, le, bool); CALL(pair, gt, bool); CALL(pair, ge, bool);
    CALL(pair, eq, bool); CALL(pair, ne, bool); CALL(pair, positive, bool);
    CALL(pair, finite, bool);
    CALL(single, wide, double); CALL(single, lt, bool); CALL(single, eq, bool);
    CALL(single, finite, bool);
    SET(gain, single.x); SET(tiny, single.x); SET(ratio, pair.a); SET(step, pair.a);
    /* clang-format on */

    const fl_single swapped = {single.y, single.x};

    printf(" same=%d", fl_single_equal(&single, &swapped));
    printf(" hashed=%d", fl_single_hash(&single) == fl_single_hash(&swapped));
    show_gain(single.x);
    show_binding(pair.a);
    printf("\n");
}

int main(void)
{
    uint64_t wide[2];
    uint32_t narrow[2];

    /* NOLINTNEXTLINE(cert-err34-c): the test writes these numbers itself */
    while (scanf("%" SCNx64 "%" SCNx64 "%" SCNx32 "%" SCNx32, &wide[0], &wide[1], &narrow[0],
                 &narrow[1]) == 4)
        answer(wide, narrow);
    return 0;
}
