/* Checks each node of an ONNX model, and prints the element type and shape of each output. Exits
 * with 1 if the model has a fault, and 2 if it cannot be checked. */
#include "check.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: onnx_check [--input NAME=2,37]... [--repeat N] MODEL.onnx\n"

/* Of messages in messages. Each subgraph takes three. */
#define MAX_LEVELS 500

typedef struct options {
    char **inputs; /* each NAME=SHAPE */
    size_t input_count;
    long repeat;
} options;

static const char *path;
static enum exit_status gravest;

void report(enum exit_status status, const char *what, const char *name, const char *format, ...)
{
    char text[2 * MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "%s: %s %s: %s\n", path, what, name, text);
    if (status > gravest)
        gravest = status;
}

static enum exit_status refuse(const char *cause)
{
    (void)fprintf(stderr, "%s: %s\n", path, cause);
    return NOT_CHECKED;
}

static bool parse_count(long *out, const char *text)
{
    char *end = NULL;

    errno = 0;
    *out = strtol(text, &end, 10);
    return !errno && !*end && *out > 0;
}

static bool parse_options(options *out, int argc, char **argv)
{
    *out = (options){.inputs = allocate((size_t)argc, sizeof *out->inputs), .repeat = 1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--input") == 0 && i + 1 < argc && strchr(argv[i + 1], '=')) {
            out->inputs[out->input_count++] = argv[++i];
        } else if (strcmp(argv[i], "--repeat") == 0 && i + 1 < argc) {
            if (!parse_count(&out->repeat, argv[++i]))
                return false;
        } else if (argv[i][0] != '-' && !path) {
            path = argv[i];
        } else {
            return false;
        }
    }
    return path != NULL;
}

/* Gives an input the shape that `--input NAME=SHAPE` says. Only the name may have a `=` in it. */
static void set_input(const graph *g, char *name)
{
    char *shape = strrchr(name, '=');

    *shape++ = '\0';
    onnx_tensor *input = find_input(g, name);
    if (!input) {
        report(NOT_CHECKED, "--input", name, "the graph has no such input");
        return;
    }

    const onnx_tensor declared = *input;
    if (!parse_shape(input, shape))
        report(NOT_CHECKED, "--input", name,
               "\"%s\" is not a list of at most %d extents, like 2,?,37", shape, LOCO_MAX_RANK);
    else if (declared.has_shape && declared.shape.rank != input->shape.rank)
        report(NOT_CHECKED, "--input", name, "the graph says that its rank is %u, not %u",
               (unsigned)declared.shape.rank, (unsigned)input->shape.rank);
}

/* The whole file, or NULL with errno set. */
static uint8_t *read_file(size_t *size)
{
    FILE *file = fopen(path, "rb");
    uint8_t *data = NULL;

    if (!file)
        return NULL;
    const bool is_readable = getc(file) != EOF || !ferror(file);
    const long length = is_readable && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
    if (length > INT32_MAX) /* the most that a protobuf message may be */
        errno = EFBIG;
    else if (length >= 0 && !fseek(file, 0, SEEK_SET))
        data = allocate(1, (size_t)length);
    if (data)
        *size = fread(data, 1, (size_t)length, file);
    (void)fclose(file);
    return data;
}

static void *allocate_for_protobuf(void *context, size_t size)
{
    (void)context;
    return allocate(1, size);
}

static void keep_until_exit(void *context, void *room)
{
    (void)context;
    (void)room;
}

static enum exit_status check_file(const options *given)
{
    size_t size = 0;
    const uint8_t *data = read_file(&size);
    if (!data)
        return refuse(strerror(errno));

    const nesting depth = measure_nesting(&onnx__model_proto__descriptor, data, size, MAX_LEVELS);
    if (depth == TOO_DEEP)
        return refuse("its graphs or types are nested too deep");

    ProtobufCAllocator allocator = {allocate_for_protobuf, keep_until_exit, NULL};
    const Onnx__ModelProto *model =
        depth == SHALLOW ? onnx__model_proto__unpack(&allocator, size, data) : NULL;
    if (!model || !model->graph)
        return refuse("it is no ONNX model");

    const graph *g = load_graph(model);
    for (size_t i = 0; g && i < given->input_count; i++)
        set_input(g, given->inputs[i]);
    if (gravest == NOT_CHECKED)
        return gravest;

    for (long i = 0; i < given->repeat; i++)
        infer_graph(g, i == 0);
    print_graph(g);
    return fflush(stdout) || ferror(stdout) ? refuse("the results could not be written") : gravest;
}

int main(int argc, char **argv)
{
    enum exit_status status = NOT_CHECKED;
    static char output[1 << 16];
    options given;

    (void)setvbuf(stdout, output, _IOFBF, sizeof output);
    if (parse_options(&given, argc, argv))
        status = check_file(&given);
    else
        (void)fputs(USAGE, stderr);
    free_all();
    return (int)status;
}
