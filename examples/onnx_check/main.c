/* Checks the attributes of each node of an ONNX model, and prints the shapes that its convolutions
 * and pools give. Exits with 1 if the model has a fault, and 2 if it cannot be checked. */
#include "check.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if OPSET < 9
#error "the shapes here need the operators of opset 9"
#endif

static const char *path;
static size_t fault_count;

static const char *name_of(const Onnx__NodeProto *node)
{
    if (node->name && *node->name)
        return node->name;
    return node->n_output ? node->output[0] : "(no name)";
}

void report(const Onnx__NodeProto *node, const char *text)
{
    (void)fprintf(stderr, "%s: node %s: %s\n", path, name_of(node), text);
    fault_count++;
}

void report_error(const Onnx__NodeProto *node, const shapec_error *err)
{
    char text[512];

    shapec_error_format(err, text, sizeof text);
    report(node, text);
}

static bool is_main_domain(const char *domain)
{
    return !domain || !*domain || strcmp(domain, "ai.onnx") == 0;
}

static void check_node(const Onnx__NodeProto *node, bool with_shapes)
{
    if (!is_main_domain(node->domain) && strcmp(node->domain, "ai.onnx.ml") != 0) {
        (void)fprintf(stderr, "%s: node %s: not checked, as its domain is %s\n", path,
                      name_of(node), node->domain);
        return;
    }

    shapec_arena arena = shapec_arena_heap();
    shapec_error err;
    onnx_op op;
    if (bind_node(&op, node, &arena, &err))
        report_error(node, &err);
    else if (with_shapes)
        shapes_infer(node, &op);
    shapec_arena_free(&arena);
}

static void check_graph(const Onnx__GraphProto *graph, bool with_shapes)
{
    for (size_t i = 0; i < graph->n_node; i++) {
        const Onnx__NodeProto *node = graph->node[i];

        check_node(node, with_shapes);
        for (size_t j = 0; j < node->n_attribute; j++)
            if (node->attribute[j]->g)
                check_graph(node->attribute[j]->g, false);
    }
}

static int refuse(const char *cause)
{
    (void)fprintf(stderr, "%s: %s\n", path, cause);
    return 2;
}

static int check_model(const Onnx__ModelProto *model)
{
    for (size_t i = 0; i < model->n_opset_import; i++) {
        const Onnx__OperatorSetIdProto *opset = model->opset_import[i];

        if (is_main_domain(opset->domain) && opset->version != OPSET) {
            (void)fprintf(stderr, "%s: it is not of opset %d; use `make OPSET=%" PRId64 "`\n", path,
                          OPSET, opset->version);
            return 2;
        }
    }
    if (!shapes_begin(model->graph))
        return refuse(strerror(ENOMEM));
    check_graph(model->graph, true);
    shapes_end();
    return fault_count ? 1 : 0;
}

/* The whole file, or NULL with errno set. */
static uint8_t *read_file(size_t *size)
{
    FILE *file = fopen(path, "rb");
    uint8_t *data = NULL;

    if (!file)
        return NULL;
    const long length = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
    if (length > INT32_MAX) /* the most that a protobuf message may be */
        errno = EFBIG;
    else if (length >= 0 && !fseek(file, 0, SEEK_SET))
        data = malloc((size_t)length + 1);
    if (data)
        *size = fread(data, 1, (size_t)length, file);
    (void)fclose(file);
    return data;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fprintf(stderr, "usage: onnx_check MODEL.onnx\n");
        return 2;
    }
    path = argv[1];

    size_t size = 0;
    uint8_t *data = read_file(&size);
    if (!data)
        return refuse(strerror(errno));

    Onnx__ModelProto *model = onnx__model_proto__unpack(NULL, size, data);
    free(data);
    const int status = model && model->graph ? check_model(model) : refuse("it is no ONNX model");
    if (model)
        onnx__model_proto__free_unpacked(model, NULL);
    return status;
}
