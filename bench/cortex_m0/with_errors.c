/* Apart from with_shapec.c, whose programs ask for no error and must not share this one's code. */
#include "sensor.gen.h"

extern sensor_config config;

uint32_t explain(void)
{
    shapec_error err;
    char text[80];

    config.low = config.high;
    return sensor_config_validate(&config, &err) && shapec_error_format(&err, text, sizeof text);
}
