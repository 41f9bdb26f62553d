/* Checks tensors that arrive through DLPack, and finds an element of each. */
#include <stdio.h>

#include "tensor.gen.h"

static void describe(const char *name, const DLTensor *tensor)
{
    static const int64_t index[] = {1, 0};
    shapec_error err;
    size_t size;
    int64_t offset;

    if (dl_tensor_validate(tensor, &err) || dl_tensor_byte_size(&size, tensor, &err) ||
        dl_tensor_offset(&offset, tensor, index, 2, &err)) {
        char text[200];

        shapec_error_format(&err, text, sizeof text);
        printf("%s: %s\n", name, text);
        return;
    }
    printf("%s: %zu bytes, %s, [1, 0] is %g\n", name, size,
           dl_tensor_is_contiguous(tensor) ? "contiguous" : "strided",
           (double)((const float *)tensor->data)[offset / (int64_t)sizeof(float)]);
}

int main(void)
{
    float data[] = {0, 1, 2, 3, 4, 5};
    const DLTensor matrix = {
        .data = data,
        .device = {kDLCPU, 0},
        .ndim = 2,
        .dtype = {kDLFloat, 32, 1},
        .shape = (int64_t[]){2, 3},
    };
    DLTensor other = matrix;

    describe("matrix", &matrix);

    other.shape = (int64_t[]){3, 2};
    other.strides = (int64_t[]){1, 3};
    describe("transposed", &other);

    other.shape = (int64_t[]){3, -2};
    describe("negative", &other);

    other.shape = (int64_t[]){INT64_MAX, 2};
    describe("huge", &other);

    other.shape = NULL;
    describe("no shape", &other);
    return 0;
}
