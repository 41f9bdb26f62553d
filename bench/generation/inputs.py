"""The same attribute-like types as a schema and as protobuf messages. No two are quite alike."""

from pathlib import Path

TYPE = """\
  attrs_{n}:
    doc: The attributes of operator {n}.
    fields:
      stride: {{type: u32, min: 1, default: 1}}
      window_{variety}: {{type: u32, max: {limit}}}
      axis: {{type: i32, default: -1}}
      alpha: {{type: f32, default: 0.{variety}}}
      training: {{type: bool, default: false}}
      pads: {{type: list(i64), max_size: 8}}
    invariants:
      - stride <= window_{variety} + {n}
"""
MESSAGE = """\
// The attributes of operator {n}.
message attrs_{n} {{
  optional uint32 stride = 1 [default = 1];
  required uint32 window_{variety} = 2;
  optional int32 axis = 3 [default = -1];
  optional float alpha = 4 [default = 0.{variety}];
  optional bool training = 5 [default = false];
  repeated int64 pads = 6;
}}
"""


def write_types(folder: Path, count: int) -> str:
    """Writes STEM.yaml and STEM.proto, and gives the stem."""
    stem = f"types{count}"
    for suffix, start, each in (
        ("yaml", "prefix: ops\ntypes:\n", TYPE),
        ("proto", 'syntax = "proto2";\npackage ops;\n', MESSAGE),
    ):
        body = "".join(each.format(n=n, variety=n % 97, limit=n + 64) for n in range(count))
        (folder / f"{stem}.{suffix}").write_text(start + body)
    return stem
