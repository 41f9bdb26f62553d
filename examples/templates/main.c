#include "camera.gen.h"

int main(void)
{
    const cam_settings settings = CAM_SETTINGS_INIT;

    cam_settings_print(&settings, stdout);
    return putchar('\n') == EOF;
}
