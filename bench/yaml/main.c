/* Loads and writes one model with shapec, with libcyaml and with cJSON. */
#include "model.gen.h"
#include "sides.h"

#include <malloc.h>

static shapec_str text, json;
static b_model ours;
static struct cyaml_model *theirs;
static struct cJSON *tree;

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

/* ---- JSON. Reading cJSON's tree would add to its time, so the values are compared beforehand - */

/* Each side gives its memory back, as before a program's first load. Otherwise glibc would put off
 * merging cJSON's freed nodes until the other side's turn. */
static uint64_t load_json_with_shapec(void)
{
    shapec_arena arena = shapec_arena_heap();
    b_model model;

    BENCH_REQUIRE(!b_model_from_json(&model, json.data, json.size, &arena, NULL));
    shapec_arena_free(&arena);
    malloc_trim(0);
    return model.ops.count;
}

static uint64_t load_with_cjson(void)
{
    struct cJSON *model = cjson_side_load(json);
    const uint64_t count = cjson_side_count(model);

    cjson_side_free(model);
    malloc_trim(0);
    return count;
}

/* Both read `from` as the model that the YAML holds. */
static void check_json(shapec_str from)
{
    shapec_arena arena = shapec_arena_heap();
    struct cJSON *other = cjson_side_load(from);
    uint64_t sum = 0;
    b_model model;

    BENCH_REQUIRE(!b_model_from_json(&model, from.data, from.size, &arena, NULL));
    for (const b_op *v = ours.ops.items; v < ours.ops.items + ours.ops.count; v++)
        sum += v->name.size + v->window.height + (uint64_t)(v->scale * 1e15);
    BENCH_REQUIRE(b_model_equal(&model, &ours) && cjson_side_checksum(other) == sum);
    cjson_side_free(other);
    shapec_arena_free(&arena);
}

static void write_json_with_shapec(bool check)
{
    const size_t room = text.size * 2;
    char *written = malloc(room);

    BENCH_REQUIRE(written);

    const size_t size = b_model_to_json(&ours, written, room);

    BENCH_REQUIRE(size > 0 && size < room);
    if (check)
        check_json((shapec_str){written, size});
    free(written);
}

BENCH_SIDE(our_json_load, sum += load_json_with_shapec())
BENCH_SIDE(their_json_load, sum += load_with_cjson())
BENCH_SIDE(our_json_write, write_json_with_shapec(false))
BENCH_SIDE(their_json_write, cjson_side_write(tree))

static void compare_json(void)
{
    json = read_file("operators.json");
    check_json(json);
    bench_compare("Load them from JSON", 1, our_json_load, "cJSON", their_json_load);
    json = read_file("indented.json");
    check_json(json);
    bench_compare("Load them from indented JSON", 1, our_json_load, "cJSON", their_json_load);

    tree = cjson_side_load(json);
    write_json_with_shapec(true);
    bench_compare("Write them as JSON", 1, our_json_write, "cJSON", their_json_write);
    cjson_side_free(tree);
}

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
    compare_json();
    shapec_arena_free(&arena);
}
