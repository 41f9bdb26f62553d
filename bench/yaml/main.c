/* Loads and writes one model with shapec and with libcyaml. */
#include "model.gen.h"
#include "sides.h"

static shapec_str text;
static b_model ours;
static struct cyaml_model *theirs;

static uint64_t checksum(const b_model *model)
{
    uint64_t sum = 0;

    for (const b_op *v = model->ops.items; v < model->ops.items + model->ops.count; v++)
        sum += OP_CHECKSUM(v, v->name.size, v->inputs.count, v->shape.count,
                           v->shape.items[v->shape.count - 1]);
    return sum;
}

static uint64_t load_with_shapec(void)
{
    shapec_arena arena = shapec_arena_heap();
    b_model model;

    BENCH_REQUIRE(b_model_from_yaml(&model, text.data, text.size, &arena, NULL) == SHAPEC_OK);

    const uint64_t sum = checksum(&model);

    shapec_arena_free(&arena);
    return sum;
}

static uint64_t load_with_cyaml(shapec_str from)
{
    struct cyaml_model *model = cyaml_side_load(from);
    const uint64_t sum = cyaml_side_checksum(model);

    cyaml_side_free(model);
    return sum;
}

/* libcyaml allocates its text, so this side does too. */
static void write_with_shapec(bool check)
{
    const size_t room = text.size * 2;
    char *written = malloc(room);

    BENCH_REQUIRE(written);

    const size_t size = b_model_to_yaml(&ours, written, room);

    BENCH_REQUIRE(size > 0 && size < room);
    if (check)
        BENCH_REQUIRE(load_with_cyaml((shapec_str){written, size}) == checksum(&ours));
    free(written);
}

BENCH_SIDE(our_load, sum += load_with_shapec())
BENCH_SIDE(their_load, sum += load_with_cyaml(text))

/* The two texts differ, since libcyaml's loses digits, so ours is checked by itself beforehand. */
BENCH_SIDE(our_write, write_with_shapec(false))
BENCH_SIDE(their_write, cyaml_side_write(theirs))

void bench_main(void)
{
    shapec_arena arena = shapec_arena_heap();

    text = read_file("operators.yaml");
    bench_compare("Load 4 MB of operators", 1, our_load, "libcyaml", their_load);

    BENCH_REQUIRE(b_model_from_yaml(&ours, text.data, text.size, &arena, NULL) == SHAPEC_OK);
    theirs = cyaml_side_load(text);
    write_with_shapec(true);
    bench_compare("Write the same", 1, our_write, "libcyaml", their_write);
    cyaml_side_free(theirs);
    shapec_arena_free(&arena);
}
