/* Answers `SET NODE` with the node as it is written, having checked that this loads as the same. */
#include "answers.h"
#include "onnx.gen.h"
#include "onnx9.gen.h"
#include "tf.gen.h"

#include <assert.h>

#define ROUND_TRIP(T) \
    static shapec_status round_trip_##T(void) \
    { \
        T node; \
        T again; \
        const shapec_status status = load(&T##_descriptor, &node); \
\
        if (status) \
            return status; \
        assert(T##_validate(&node, NULL) == SHAPEC_OK); \
        const size_t size = T##_to_yaml(&node, reply, sizeof reply); \
        assert(size < sizeof reply); \
        assert(T##_from_yaml(&again, reply, size, &memory, NULL) == SHAPEC_OK); \
        assert(T##_equal(&node, &again) && T##_hash(&node) == T##_hash(&again)); \
        return SHAPEC_OK; \
    }

ROUND_TRIP(tf_op)
ROUND_TRIP(onnx_op)
ROUND_TRIP(onnx9_op)

static shapec_status answer(const char *first_word)
{
    if (strcmp(first_word, "tf") == 0)
        return round_trip_tf_op();
    return strcmp(first_word, "onnx") == 0 ? round_trip_onnx_op() : round_trip_onnx9_op();
}
