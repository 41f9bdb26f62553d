prefix: cam
doc: Settings of a camera.

c: {inline: false} # so that ctypes finds each function in the library

constants:
  max_zones: {value: 4, doc: Regions that the light meter tells apart.}

types:
  percent: {type: u8, max: 100, default: 50}

  format:
    values:
      raw: {doc: As the sensor gives it.}
      jpeg:

  exposure:
    variants:
      auto: void
      micros: {type: u32, min: 10, doc: How long the shutter is open.}

  settings:
    doc: All that one shot needs.
    fields:
      name: {type: string, max_size: 15, default: front}
      format: {type: format, default: jpeg}
      quality: percent
      exposure: {type: exposure, default: auto}
      gain: {type: f32, min: 0.1, max: 16, optional: true}
      zones: {type: list(percent), max_size: max_zones, default: [25, 75]}
    invariants:
      - format == "jpeg" or quality == 100
    functions:
      frame_bytes:
        doc: The most memory that a frame can take.
        params: {width: u32, height: u32}
        returns: u64
        value: width * height * 3 * quality // 100
