"""`use_bindings.py BUILD` calls the camera's C through the emitted bindings."""

import ctypes
import runpy
import sys
from types import SimpleNamespace

build = sys.argv[1]
camera = SimpleNamespace(**runpy.run_path(f"{build}/gen/camera.bindings.py"))
library = camera.load(f"{build}/libcamera.so")

settings, size = camera.cam_settings(), ctypes.c_uint64()
library.cam_settings_init(settings)
if library.cam_settings_frame_bytes(size, settings, 640, 480, None) == 0:
    print(size.value, "bytes at quality", settings.quality)

settings.format = camera.CAM_FORMAT_RAW
print("raw is", "refused" if library.cam_settings_validate(settings, None) else "valid")
