/* Joins a graph's nodes by the names of their tensors, once, and then infers them in order. */
#include "check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The first version of the file format in which an input overrides the initializer of its name. */
#define IR_WITH_DEFAULT_INPUTS 4

typedef struct step {
    const Onnx__NodeProto *proto;
    bool is_bound; /* If not, its outputs stay unknown. */
    onnx_tensor *outputs;
    onnx_node node;
    onnx_op op;
} step;

typedef struct entry {
    const char *name;
    onnx_tensor *tensor;
    shapec_i64_list constant;
    uint32_t hash;
    bool is_input;
} entry;

struct graph {
    const Onnx__ModelProto *model;
    step *steps;
    entry *entries; /* a hash table, at most half full */
    size_t capacity;
};

static const onnx_tensor unknown_tensor = ONNX_TENSOR_INIT;

static const char *text_of(const char *optional)
{
    return optional ? optional : "";
}

static const char *name_of(const Onnx__NodeProto *proto)
{
    if (*text_of(proto->name))
        return proto->name;
    return proto->n_output && *proto->output[0] ? proto->output[0] : "(no name)";
}

/* Exporters' names are long, so this takes eight bytes at a time. */
static uint32_t hash_of(const char *name)
{
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    size_t size = strlen(name);
    uint64_t hash = 0;
    uint64_t word = 0;

    for (; size >= sizeof word; size -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * odd;
    }
    for (word = 0; size; size--)
        word = word << 8 | (uint8_t)*name++;
    return (uint32_t)((hash ^ hash >> 32 ^ word) * odd >> 32);
}

/* The entry of this name, or the empty one where it belongs, which is given its hash. */
static entry *entry_for(const graph *g, const char *name)
{
    const uint32_t hash = hash_of(name);

    for (size_t i = hash % g->capacity;; i = i + 1 < g->capacity ? i + 1 : 0) {
        entry *found = &g->entries[i];

        if (!found->name)
            found->hash = hash;
        if (found->hash == hash && (!found->name || strcmp(found->name, name) == 0))
            return found;
    }
}

onnx_tensor *find_input(const graph *g, const char *name)
{
    const entry *found = entry_for(g, name);

    return found->is_input ? found->tensor : NULL;
}

static entry *define(const graph *g, const char *name, onnx_tensor *tensor, bool is_input)
{
    entry *found = entry_for(g, name);

    *found = (entry){.name = name, .tensor = tensor, .hash = found->hash, .is_input = is_input};
    return found;
}

static entry *define_initializer(const graph *g, const char *name, const onnx_tensor *content,
                                 const char *fault)
{
    onnx_tensor *tensor = allocate(1, sizeof *tensor);

    *tensor = fault ? unknown_tensor : *content;
    if (fault)
        report(FAULTY, "initializer", name, "%s", fault);
    return define(g, name, tensor, false);
}

static void define_sources(const graph *g, const Onnx__GraphProto *proto)
{
    onnx_tensor content;

    for (size_t i = 0; i < proto->n_initializer; i++) {
        const Onnx__TensorProto *dense = proto->initializer[i];
        const char *fault = read_tensor(&content, dense);
        entry *defined = define_initializer(g, text_of(dense->name), &content, fault);

        if (!fault)
            defined->constant = read_long_constant(dense);
    }
    for (size_t i = 0; i < proto->n_sparse_initializer; i++) {
        const Onnx__SparseTensorProto *sparse = proto->sparse_initializer[i];
        const char *name = text_of(sparse->values ? sparse->values->name : NULL);

        define_initializer(g, name, &content, read_sparse_tensor(&content, sparse));
    }
    for (size_t i = 0; i < proto->n_input; i++) {
        const char *name = text_of(proto->input[i]->name);

        if (g->model->ir_version >= IR_WITH_DEFAULT_INPUTS || !entry_for(g, name)->name) {
            onnx_tensor *input = allocate(1, sizeof *input);

            read_type(input, proto->input[i]->type);
            define(g, name, input, true);
        }
    }
}

/* Sets the version of a domain that the model imports. The last import of it counts. */
static bool find_opset(int64_t *out, const Onnx__ModelProto *model, const char *domain)
{
    for (size_t i = model->n_opset_import; i--;)
        if (strcmp(text_of(model->opset_import[i]->domain), domain) == 0) {
            *out = model->opset_import[i]->version;
            return true;
        }
    return !*domain && find_opset(out, model, "ai.onnx");
}

/* A node whose inputs are all unknown, as far as they are not left out. */
static onnx_node unconnected(const Onnx__NodeProto *proto, onnx_input *inputs)
{
    bool *wanted = allocate(proto->n_output, sizeof *wanted);

    for (size_t i = 0; i < proto->n_input; i++)
        inputs[i] = (onnx_input){.has_tensor = *proto->input[i], .tensor = &unknown_tensor};
    for (size_t i = 0; i < proto->n_output; i++)
        wanted[i] = *proto->output[i];
    return (onnx_node){.inputs = {inputs, proto->n_input}, .outputs = {wanted, proto->n_output}};
}

static bool check_subgraphs(const Onnx__ModelProto *model, const Onnx__NodeProto *proto);

/* Binds and checks a node, and those of its subgraphs. False if their opset is not covered. */
static bool load_step(step *s, const Onnx__ModelProto *model, const Onnx__NodeProto *proto,
                      onnx_input *inputs)
{
    const char *domain = text_of(proto->domain);
    char message[MESSAGE_SIZE];
    bool is_covered = false;

    s->proto = proto;
    s->is_bound = false;
    s->node = unconnected(proto, inputs);
    if (!is_well_formed(proto, message)) {
        report(FAULTY, "node", name_of(proto), "%s", message);
    } else if (!find_opset(&s->node.opset, model, domain)) {
        report(FAULTY, "node", name_of(proto), "the model imports no opset of \"%s\"", domain);
    } else if (onnx_domain_parse(&s->node.domain, shapec_str_of(domain))) {
        if (proto->n_input || proto->n_output)
            report(SOUND, "node", name_of(proto), "not checked, as its domain is %s", domain);
        else
            report(FAULTY, "node", name_of(proto), "a node needs an input or an output");
    } else if (onnx_node_is_covered(&is_covered, &s->node, NULL) || !is_covered) {
        report(NOT_CHECKED, "node", name_of(proto), "opset %" PRId64 " of %s is not covered",
               s->node.opset, *domain ? domain : "ai.onnx");
        return false;
    } else {
        s->is_bound = bind_node(&s->op, &s->node, proto, message);
        if (!s->is_bound)
            report(FAULTY, "node", name_of(proto), "%s", message);
    }
    return check_subgraphs(model, proto);
}

static bool check_subgraphs(const Onnx__ModelProto *model, const Onnx__NodeProto *proto)
{
    for (size_t i = 0; i < proto->n_attribute; i++) {
        const Onnx__GraphProto *body = proto->attribute[i]->g;

        for (size_t j = 0; body && j < body->n_node; j++) {
            onnx_input *inputs = allocate(body->node[j]->n_input, sizeof *inputs);
            step inner;

            if (!load_step(&inner, model, body->node[j], inputs))
                return false;
        }
    }
    return true;
}

static void connect(const graph *g, step *s, onnx_input *inputs)
{
    const Onnx__NodeProto *proto = s->proto;

    for (size_t i = 0; i < proto->n_input; i++) {
        const entry *source = entry_for(g, proto->input[i]);

        inputs[i].constant = source->constant;
        if (source->name)
            inputs[i].tensor = source->tensor;
        else if (inputs[i].has_tensor)
            report(SOUND, "node", name_of(proto), "warning: nothing before it defines its input %s",
                   proto->input[i]);
    }
    s->outputs = allocate(proto->n_output, sizeof *s->outputs);
    for (size_t i = 0; i < proto->n_output; i++) {
        s->outputs[i] = unknown_tensor;
        if (!*proto->output[i])
            continue;

        entry *defined = define(g, proto->output[i], &s->outputs[i], false);
        if (s->is_bound && !proto->n_input)
            defined->constant = read_long_literal(&s->op, &s->node, proto);
    }
}

graph *load_graph(const Onnx__ModelProto *model)
{
    const Onnx__GraphProto *proto = model->graph;
    size_t names = proto->n_initializer + proto->n_sparse_initializer + proto->n_input;
    graph *g = allocate(1, sizeof *g);

    for (size_t i = 0; i < proto->n_node; i++)
        names += proto->node[i]->n_output;
    g->model = model;
    g->steps = allocate(proto->n_node, sizeof *g->steps);
    g->capacity = 2 * names + 1;
    g->entries = allocate(g->capacity, sizeof *g->entries);
    memset(g->entries, 0, g->capacity * sizeof *g->entries);

    define_sources(g, proto);
    for (size_t i = 0; i < proto->n_node; i++) {
        onnx_input *inputs = allocate(proto->node[i]->n_input, sizeof *inputs);

        if (!load_step(&g->steps[i], model, proto->node[i], inputs))
            return NULL;
        connect(g, &g->steps[i], inputs);
    }
    return g;
}

static shapec_status infer_step(const step *s, shapec_error *err)
{
    shapec_status status = SHAPEC_OK;

    /* The binder and earlier calls made these values, so they need not be validated again. */
    for (uint32_t i = 0; i < s->node.outputs.count && !status; i++)
        if (s->node.outputs.items[i])
            status = onnx_op_output_trusted(&s->outputs[i], &s->op, &s->node, i, err);
    return status;
}

void infer_graph(const graph *g, bool report_faults)
{
    for (size_t i = 0; i < g->model->graph->n_node; i++) {
        const step *s = &g->steps[i];
        char message[MESSAGE_SIZE];
        shapec_error err;

        if (!s->is_bound || !infer_step(s, &err))
            continue;
        for (size_t j = 0; j < s->proto->n_output; j++)
            s->outputs[j] = unknown_tensor;
        if (report_faults) {
            describe_fault(message, s->proto, &err);
            report(FAULTY, "node", name_of(s->proto), "%s", message);
        }
    }
}

void print_graph(const graph *g)
{
    for (size_t i = 0; i < g->model->graph->n_node; i++) {
        const step *s = &g->steps[i];

        for (size_t j = 0; j < s->proto->n_output; j++)
            if (*s->proto->output[j])
                print_tensor(s->proto->output[j], &s->outputs[j]);
    }
}
