# cmake -S . -B build -Dshapec_DIR="$(shapec --cmake-dir)" && cmake --build build
# For a Cortex-M0, add --toolchain cortex-m0.cmake to the first command.
cmake_minimum_required(VERSION 3.20)
project(board C)

find_package(shapec CONFIG REQUIRED)

if(CMAKE_CROSSCOMPILING)
  set(yaml NO_YAML)
  add_executable(app firmware.c)
else()
  add_executable(app main.c)
endif()

shapec_add_library(bus SCHEMAS schema/bus.yaml ${yaml})
shapec_add_library(sensor SCHEMAS schema/sensor.yaml DEPENDS bus ${yaml})
shapec_add_library(display SCHEMAS schema/display.yaml DEPENDS bus ${yaml})

target_link_libraries(app PRIVATE sensor display)
