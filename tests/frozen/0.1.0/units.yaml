prefix: lab
doc: What the station's schema imports.

constants:
  max_axes: 3
  max_label: max_axes * 8

types:
  unit:
    values:
      metre: 1
      second: {value: 4, doc: Of time.}
      UTF-8: {c_name: text}
  percent: {type: u8, max: 100, default: 50}
