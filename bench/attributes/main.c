#include "conv.gen.h"
#include "sides.h"

sample samples[SAMPLES];

static uint64_t with_shapec(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        loco_conv2d conv = LOCO_CONV2D_INIT;

        conv.sliding.stride.vertical = in->stride[0];
        conv.sliding.stride.horizontal = in->stride[1];
        conv.sliding.dilation.vertical = in->dilation[0];
        conv.sliding.dilation.horizontal = in->dilation[1];
        conv.sliding.pad_mode = (loco_pad_mode)in->pad_mode;
        conv.sliding.padding.top = in->padding[0];
        conv.sliding.padding.bottom = in->padding[1];
        conv.sliding.padding.left = in->padding[2];
        conv.sliding.padding.right = in->padding[3];
        conv.group = in->group;
        BENCH_ESCAPE(&conv);
        if (loco_conv2d_validate(&conv, NULL))
            continue;

        const loco_sliding *sliding = loco_conv2d_get_sliding(&conv);
        sum += sliding->stride.vertical + sliding->padding.left + loco_conv2d_get_group(&conv);

        loco_conv2d copy = conv;
        BENCH_ESCAPE(&copy);
        sum += loco_conv2d_equal(&conv, &copy);
    }
    return sum;
}

static uint64_t with_shapec_lists(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const sample *in = &samples[i % SAMPLES];
        b_conv conv = B_CONV_INIT;

        if (b_conv_set_strides(&conv, in->stride, 2) ||
            b_conv_set_dilations(&conv, in->dilation, 2) ||
            b_conv_set_pad_mode(&conv, (loco_pad_mode)in->pad_mode) ||
            b_conv_set_pads(&conv, in->padding, 4) || b_conv_set_group(&conv, in->group))
            continue;
        BENCH_ESCAPE(&conv);
        if (b_conv_validate(&conv, NULL))
            continue;
        sum += conv.strides[0] + conv.pads[2] + b_conv_get_group(&conv);

        b_conv copy = conv;
        BENCH_ESCAPE(&copy);
        sum += b_conv_equal(&conv, &copy);
    }
    return sum;
}

void bench_main(void)
{
    for (sample *in = samples; in < samples + SAMPLES; in++) {
        in->pad_mode = bench_random(4);
        in->group = 1 + bench_random(4);
        for (size_t axis = 0; axis < 2; axis++) {
            in->stride[axis] = 1 + bench_random(3);
            in->dilation[axis] = 1 + bench_random(2);
        }
        for (size_t side = 0; side < 4; side++)
            in->padding[side] = in->pad_mode == LOCO_PAD_MODE_EXPLICIT ? bench_random(3) : 0;
    }
    /* One of each fault, so that a side that skipped a check would give another checksum. */
    samples[10].stride[1] = 0;
    samples[20].dilation[0] = 0;
    samples[30].group = 0;
    samples[40].pad_mode = 4;
    samples[50].pad_mode = LOCO_PAD_MODE_VALID;
    samples[50].padding[3] = 1;

    const char *work = "Build, validate, read, copy, compare";
    bench_compare(work, 1, with_shapec, "std::map of boxed values", with_boxed_values);
    bench_compare(work, 1, with_shapec, "protobuf-c", with_protobuf_c);
    bench_compare(work, 1, with_shapec, "protobuf-c, flattened by hand", with_flat_protobuf_c);
    bench_compare(work, 1, with_shapec, "a plain struct", with_plain_struct);

    work = "Attributes in fixed lists, by setters";
    bench_compare(work, 1, with_shapec_lists, "std::map of boxed values", with_boxed_values);
    bench_compare(work, 1, with_shapec_lists, "protobuf-c", with_protobuf_c_lists);
    bench_compare(work, 1, with_shapec_lists, "a plain struct", with_plain_setters);
}
