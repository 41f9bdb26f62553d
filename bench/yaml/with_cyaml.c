/* model.yaml's types as a user of libcyaml would write them, with the same checks. */
#include "sides.h"

#include <cyaml/cyaml.h>

typedef struct window {
    uint32_t height, width;
} window;

typedef struct op {
    char *name;
    uint32_t kind;
    char **inputs;
    unsigned inputs_count;
    int64_t shape[6];
    unsigned shape_count;
    window window, stride;
    float epsilon;
    double scale;
    bool fused;
} op;

struct cyaml_model {
    op *ops;
    unsigned ops_count;
};

static const cyaml_strval_t kinds[] = {
    {"conv", 0}, {"depthwise_conv", 1}, {"max_pool", 2}, {"average_pool", 3}, {"batch_norm", 4},
    {"add", 5},  {"concat", 6},         {"reshape", 7},
};
static const cyaml_schema_value_t input = {
    CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 0, CYAML_UNLIMITED),
};
static const cyaml_schema_value_t extent = {CYAML_VALUE_INT(CYAML_FLAG_DEFAULT, int64_t)};
static const cyaml_schema_field_t window_fields[] = {
    CYAML_FIELD_UINT("height", CYAML_FLAG_DEFAULT, window, height),
    CYAML_FIELD_UINT("width", CYAML_FLAG_DEFAULT, window, width),
    CYAML_FIELD_END,
};
static const cyaml_schema_field_t op_fields[] = {
    CYAML_FIELD_STRING_PTR("name", CYAML_FLAG_POINTER, op, name, 0, CYAML_UNLIMITED),
    CYAML_FIELD_ENUM("kind", CYAML_FLAG_STRICT, op, kind, kinds, CYAML_ARRAY_LEN(kinds)),
    CYAML_FIELD_SEQUENCE("inputs", CYAML_FLAG_POINTER, op, inputs, &input, 1, CYAML_UNLIMITED),
    CYAML_FIELD_SEQUENCE("shape", CYAML_FLAG_DEFAULT, op, shape, &extent, 0, 6),
    CYAML_FIELD_MAPPING("window", CYAML_FLAG_DEFAULT, op, window, window_fields),
    CYAML_FIELD_MAPPING("stride", CYAML_FLAG_DEFAULT, op, stride, window_fields),
    CYAML_FIELD_FLOAT("epsilon", CYAML_FLAG_DEFAULT, op, epsilon),
    CYAML_FIELD_FLOAT("scale", CYAML_FLAG_DEFAULT, op, scale),
    CYAML_FIELD_BOOL("fused", CYAML_FLAG_DEFAULT, op, fused),
    CYAML_FIELD_END,
};
static const cyaml_schema_value_t one_op = {CYAML_VALUE_MAPPING(CYAML_FLAG_DEFAULT, op, op_fields)};
static const cyaml_schema_field_t model_fields[] = {
    CYAML_FIELD_SEQUENCE("ops", CYAML_FLAG_POINTER, struct cyaml_model, ops, &one_op, 0,
                         CYAML_UNLIMITED),
    CYAML_FIELD_END,
};
static const cyaml_schema_value_t schema = {
    CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, struct cyaml_model, model_fields),
};
static const cyaml_config_t config = {
    .log_fn = cyaml_log,
    .mem_fn = cyaml_mem,
    .log_level = CYAML_LOG_ERROR,
    .flags = CYAML_CFG_STYLE_FLOW,
};

static bool is_valid(const op *v)
{
    for (unsigned i = 0; i < v->shape_count; i++)
        if (v->shape[i] < 1)
            return false;
    return v->stride.height >= 1 && v->stride.width >= 1 && v->stride.height <= v->window.height &&
           v->stride.width <= v->window.width && v->epsilon >= 0;
}

struct cyaml_model *cyaml_side_load(shapec_str text)
{
    cyaml_data_t *data;

    BENCH_REQUIRE(cyaml_load_data((const uint8_t *)text.data, text.size, &config, &schema, &data,
                                  NULL) == CYAML_OK);

    struct cyaml_model *model = data;

    for (unsigned i = 0; i < model->ops_count; i++)
        BENCH_REQUIRE(is_valid(&model->ops[i]));
    return model;
}

uint64_t cyaml_side_checksum(const struct cyaml_model *model)
{
    uint64_t sum = 0;

    for (const op *v = model->ops; v < model->ops + model->ops_count; v++)
        sum += OP_CHECKSUM(v, strlen(v->name), v->inputs_count, v->shape_count,
                           v->shape[v->shape_count - 1]);
    return sum;
}

void cyaml_side_write(const struct cyaml_model *model)
{
    char *text;
    size_t size;

    BENCH_REQUIRE(cyaml_save_data(&text, &size, &config, &schema, model, 0) == CYAML_OK);
    free(text);
}

void cyaml_side_free(struct cyaml_model *model)
{
    BENCH_REQUIRE(cyaml_free(&config, &schema, model, 0) == CYAML_OK);
}
