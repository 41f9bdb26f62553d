/* Reads one node from each line of standard input, and prints its output shape or its fault. */
#include <stdio.h>
#include <string.h>

#include "shapes.gen.h"

static shapec_status infer(loco_tensor_shape *shape, const char *line, shapec_error *err)
{
    shapec_arena arena = shapec_arena_heap();
    op_node node;

    shapec_status status = op_node_from_yaml(&node, line, strlen(line), &arena, err);
    if (status == SHAPEC_OK)
        status = op_node_output_shape(shape, &node, err);
    shapec_arena_free(&arena);
    return status;
}

int main(void)
{
    char line[4096];
    char text[512];

    while (fgets(line, sizeof line, stdin)) {
        loco_tensor_shape shape;
        shapec_error err;

        if (!strchr(line, '\n') && !feof(stdin)) {
            (void)fputs("a line is too long\n", stderr);
            return 1;
        }
        if (infer(&shape, line, &err) == SHAPEC_OK) {
            (void)loco_tensor_shape_to_yaml(&shape, text, sizeof text);
            (void)puts(text);
        } else {
            (void)shapec_error_format(&err, text, sizeof text);
            (void)printf("%s: %s\n", shapec_status_name(err.status), text);
        }
    }
    return 0;
}
