/* On the microcontroller: the same types and checks, with no YAML and no heap. */
#include "display.gen.h"
#include "sensor.gen.h"

int main(void)
{
    board_sensor sensor = BOARD_SENSOR_INIT;
    board_display display = BOARD_DISPLAY_INIT;

    sensor.bus.address = 0x48;
    display.bus.address = 0x3c;
    return board_sensor_validate(&sensor, NULL) || board_display_validate(&display, NULL);
}
