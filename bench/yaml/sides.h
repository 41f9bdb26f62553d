/* What the programs of this group share. */
#ifndef BENCH_YAML_SIDES_H
#define BENCH_YAML_SIDES_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "shapec.h"

static inline shapec_str read_file(const char *path)
{
    enum {
        ROOM = 16 << 20
    };
    FILE *file = fopen(path, "rb");
    char *text = malloc(ROOM);

    BENCH_REQUIRE(file && text);

    const size_t size = fread(text, 1, ROOM, file);

    BENCH_REQUIRE(size < ROOM && fclose(file) == 0);
    return (shapec_str){text, size};
}

/* Of one operator, whichever side's struct it is. */
#define OP_CHECKSUM(op, name_size, input_count, rank, last_extent) \
    ((name_size) + (input_count) + (rank) + (uint64_t)(last_extent) + (op)->kind + \
     (op)->window.height + (op)->stride.width + (op)->fused + (uint64_t)((op)->epsilon * 1e6) + \
     (uint64_t)((op)->scale * 1e15))

/* with_cyaml.c */
struct cyaml_model *cyaml_side_load(shapec_str text);
uint64_t cyaml_side_checksum(const struct cyaml_model *model);
void cyaml_side_write(const struct cyaml_model *model);
void cyaml_side_free(struct cyaml_model *model);

/* with_cjson.c. A tree is only made and printed: nothing in it is checked or converted. */
struct cJSON *cjson_side_load(shapec_str text);
uint64_t cjson_side_checksum(const struct cJSON *model);
uint64_t cjson_side_count(const struct cJSON *model);
void cjson_side_write(const struct cJSON *model);
void cjson_side_free(struct cJSON *model);

#endif
