/* Each function is one program's work, and gives 1 if it went as it should. */
#include "sensor.gen.h"
#include "shapec_bind.h"

sensor_config config = {SENSOR_MODE_BURST, 500, 5, 90, {.items = {1, 7}, .count = 2}};

uint32_t check(void)
{
    const sensor_config copy = config;

    return !sensor_config_validate(&config, NULL) && sensor_config_equal(&copy, &config);
}

uint32_t fill(void)
{
    static const int64_t channels[] = {1, 7};
    uint64_t scratch[32];
    shapec_binder binder;

    shapec_bind_begin_fixed(&binder, &sensor_config_descriptor, NULL, NULL, scratch,
                            sizeof scratch);
    shapec_bind_i64(&binder, SHAPEC_STR("period_ms"), 250);
    shapec_bind_i64(&binder, SHAPEC_STR("low"), 5);
    shapec_bind_i64(&binder, SHAPEC_STR("high"), 90);
    shapec_bind_i64s(&binder, SHAPEC_STR("channels"), channels, 2);
    return !shapec_bind_end(&binder, &config) && config.period_ms == 250;
}

uint32_t load(void)
{
    static const char text[] =
        "{\"period_ms\": 250, \"low\": 5, \"high\": 90, \"channels\": [1, 7]}";
    uint64_t scratch[32];

    return !shapec_from_json_fixed(&sensor_config_descriptor, &config, text, sizeof text - 1, NULL,
                                   NULL, scratch, sizeof scratch) &&
           config.period_ms == 250;
}

uint32_t store(void)
{
    char text[80];

    return sensor_config_to_yaml(&config, text, sizeof text) - 1 < sizeof text - 1;
}
