/* The model as cJSON's own tree. */
#include "sides.h"

#include <cjson/cJSON.h>

static const cJSON *member(const cJSON *object, const char *name)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);

    BENCH_REQUIRE(found);
    return found;
}

cJSON *cjson_side_load(shapec_str text)
{
    cJSON *model = cJSON_ParseWithLength(text.data, text.size);

    BENCH_REQUIRE(model);
    return model;
}

uint64_t cjson_side_checksum(const cJSON *model)
{
    uint64_t sum = 0;

    for (const cJSON *op = member(model, "ops")->child; op; op = op->next)
        sum += strlen(member(op, "name")->valuestring) +
               (uint64_t)member(member(op, "window"), "height")->valueint +
               (uint64_t)(member(op, "scale")->valuedouble * 1e15);
    return sum;
}

uint64_t cjson_side_count(const cJSON *model)
{
    return (uint64_t)cJSON_GetArraySize(member(model, "ops"));
}

void cjson_side_write(const cJSON *model)
{
    char *text = cJSON_PrintUnformatted(model);

    BENCH_REQUIRE(text);
    cJSON_free(text);
}

void cjson_side_free(cJSON *model)
{
    cJSON_Delete(model);
}
