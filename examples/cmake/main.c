/* On the host: checks a sensor's settings, and prints them with their defaults. */
#include <stdio.h>

#include "display.gen.h"
#include "sensor.gen.h"

int main(void)
{
    static const char settings[] = "bus: {address: 0x48}";
    board_sensor sensor;
    board_display display = BOARD_DISPLAY_INIT;
    shapec_error err;
    char text[200];

    display.bus.address = 0x3c;
    if (board_sensor_from_yaml(&sensor, settings, sizeof settings - 1, NULL, &err) ||
        board_display_validate(&display, &err)) {
        shapec_error_format(&err, text, sizeof text);
        (void)fprintf(stderr, "%s\n", text);
        return 1;
    }
    board_sensor_to_yaml(&sensor, text, sizeof text);
    puts(text);
    return 0;
}
