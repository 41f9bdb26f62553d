/* The nearest work with nanopb, whose users write the checks, and whose data is binary. */
#include "pb_decode.h"
#include "pb_encode.h"
#include "sensor.pb.h"

Config config = {true, Mode_BURST, 500, 5, 90, 2, {1, 7}};

static bool is_valid(const Config *c)
{
    if (c->mode > _Mode_MAX || c->period_ms < 10 || c->period_ms > 60000 || c->channels_count > 4)
        return false;
    for (size_t i = 0; i < c->channels_count; i++)
        if (c->channels[i] > 15)
            return false;
    return c->low < c->high;
}

/* Kept whole, or the compiler would see that a copy equals its original. */
__attribute__((noipa)) static bool are_equal(const Config *a, const Config *b)
{
    return a->mode == b->mode && a->period_ms == b->period_ms && a->low == b->low &&
           a->high == b->high && a->channels_count == b->channels_count &&
           memcmp(a->channels, b->channels, a->channels_count * sizeof *a->channels) == 0;
}

uint32_t check(void)
{
    const Config copy = config;

    return is_valid(&config) && are_equal(&copy, &config);
}

uint32_t fill(void)
{
    static const pb_byte_t wire[] = {0x10, 0xfa, 0x01, 0x18, 5, 0x20, 90, 0x28, 1, 0x28, 7};
    pb_istream_t stream = pb_istream_from_buffer(wire, sizeof wire);

    return pb_decode(&stream, Config_fields, &config) && is_valid(&config) &&
           config.period_ms == 250;
}

uint32_t store(void)
{
    pb_byte_t wire[Config_size];
    pb_ostream_t stream = pb_ostream_from_buffer(wire, sizeof wire);

    return pb_encode(&stream, Config_fields, &config);
}
