prefix: onnx
doc: Element types, sets of them, and what is known of a tensor before a network runs.
c: {omit: [accessors, hash]}
imports: [loco_tensor.yaml]

constants:
  max_values: {value: 16, doc: The most elements that a tensor whose values are carried may have.}

  # Sets of element types. Bit N stands for the type whose number is N.
  only_float: 1 << 1
  only_uint8: 1 << 2
  only_int8: 1 << 3
  only_uint16: 1 << 4
  only_int16: 1 << 5
  only_int32: 1 << 6
  only_int64: 1 << 7
  only_string: 1 << 8
  only_bool: 1 << 9
  only_float16: 1 << 10
  only_double: 1 << 11
  only_uint32: 1 << 12
  only_uint64: 1 << 13
  only_bfloat16: 1 << 16
  only_float4: 1 << 23
  only_float8e8m0: 1 << 24
  complexes: 0x3 << 14
  float8s: 0xF << 17
  int4s: 0x3 << 21
  int2s: 0x3 << 25
  float6s: 0x3 << 27

  int8s: only_int8 | only_uint8
  int16s: only_int16 | only_uint16
  index_types: only_int32 | only_int64
  wide_ints: index_types | only_uint32 | only_uint64
  signed_ints: only_int8 | only_int16 | index_types
  unsigned_ints: only_uint8 | only_uint16 | only_uint32 | only_uint64
  all_ints: signed_ints | unsigned_ints
  ieee_floats: only_float16 | only_float | only_double
  all_floats: ieee_floats | only_bfloat16
  short_floats: only_bfloat16 | only_float16 | only_float
  wide_numbers: ieee_floats | wide_ints
  numbers: ieee_floats | all_ints
  basic_types: {value: numbers | only_bool | only_string | complexes, doc: All that opset 9 has.}
  carried_types:
    doc: The types whose values are carried.
    value: all_ints | only_bool | only_float | only_double

types:
  element_type:
    doc: The names and numbers are those of TensorProto.DataType.
    values:
      undefined: {value: 0, doc: Not known.}
      float:
      uint8:
      int8:
      uint16:
      int16:
      int32:
      int64:
      string:
      bool:
      float16:
      double:
      uint32:
      uint64:
      complex64:
      complex128:
      bfloat16:
      float8e4m3fn:
      float8e4m3fnuz:
      float8e5m2:
      float8e5m2fnuz:
      uint4:
      int4:
      float4e2m1:
      float8e8m0:
      uint2:
      int2:
      float6e2m3:
      float6e3m2:

  type_set: {type: u32, doc: Element types. Bit N stands for the type whose number is N.}

  # What attributes are made of. As in ONNX, a flag or an element type is an integer.
  flag: {type: u8, max: 1}
  positive: {type: i64, min: 1}
  natural: {type: i64, min: 0}
  type_number: {type: i32, min: 1, max: 28, doc: The number of an element type.}

  scalar:
    doc: One element of a tensor. A bool is the integer 0 or 1.
    variants:
      unknown: void
      int: i64
      real: f64
    functions:
      integer:
        returns: i64
        value: int if kind == "int" else unknown
      number:
        returns: f64
        value: real if kind == "real" else f64(integer())
      is_below:
        params: {other: scalar}
        returns: bool
        value: int < other.int if kind == other.kind == "int" else number() < other.number()
      cast:
        doc: The value as an element of this type. Unknown if the type cannot hold it.
        params: {type: element_type}
        let:
          whole: >-
            int if kind == "int" else
            (floor(real) if real >= 0 else ceil(real)) if abs(number()) < 9e18 else unknown
          limit: 2 ** (type_width(type) - (1 if has_type(signed_ints, type) else 0))
        returns: scalar
        value: >-
          self if kind == "int" and type == "int64" else
          scalar(real=number()) if type == "double" else
          scalar(real=f32(int) if kind == "int" else f32(real))
            if type == "float" and abs(number()) < 3.4e38 else
          truth(number() != 0) if type == "bool" else
          scalar(int=whole)
            if has_type(signed_ints, type) and (type == "int64" or -limit <= whole < limit) or
               has_type(unsigned_ints, type) and 0 <= whole and (type == "uint64" or whole < limit)
            else unknown
        examples:
          - {self: {real: -2.7}, args: {type: int32}, gives: {int: -2}}
          - {self: {int: 5}, args: {type: bool}, gives: {int: 1}}
          - {self: {int: 300}, args: {type: uint8}, fails: UNKNOWN}

  tensor:
    doc: What is known of a tensor. ONNX_TENSOR_INIT knows nothing.
    fields:
      type: {type: element_type, default: undefined}
      shape: {type: tensor_shape, optional: true, doc: Absent if the rank is unknown.}
      values:
        type: list(scalar)
        max_size: max_values
        default: []
        doc: All the elements, in row-major order, or none.
    invariants:
      - rule: len(values) == 0 or shape is not None and len(values) == element_count(shape)
        message: there must be a value for each element, or none
    examples:
      valid: [{}, {type: int64, shape: [2], values: [{int: 3}, unknown]}]
      invalid: [{type: int64, shape: [2], values: [{int: 3}]}]

  sparse_tensor:
    doc: The type and the dense shape of an attribute of the kind SPARSE_TENSOR.
    fields:
      type: element_type
      shape: {type: tensor_shape, optional: true}

  graph: {fields: {}, doc: An attribute of the kind GRAPH. Its content is not kept.}
  type_proto: {fields: {}, doc: An attribute of the kind TYPE_PROTO. Its content is not kept.}

  integers:
    doc: One integer for each of some axes.
    transparent: true
    fields:
      items: {type: list(i64), max_size: max_rank}

functions:
  has_type:
    params: {types: type_set, type: element_type}
    returns: bool
    value: bit(types, int(type))

  type_width:
    doc: The bits of one element; 0 for a string.
    params: {type: element_type}
    returns: u8
    value: >-
      {"undefined": unknown, "string": 0, "uint2": 2, "int2": 2,
       "uint4": 4, "int4": 4, "float4e2m1": 4, "float6e2m3": 6, "float6e3m2": 6,
       "bool": 8, "uint8": 8, "int8": 8, "float8e4m3fn": 8, "float8e4m3fnuz": 8,
       "float8e5m2": 8, "float8e5m2fnuz": 8, "float8e8m0": 8,
       "uint16": 16, "int16": 16, "float16": 16, "bfloat16": 16,
       "uint32": 32, "int32": 32, "float": 32,
       "uint64": 64, "int64": 64, "double": 64, "complex64": 64, "complex128": 128}[type]

  truth:
    params: {holds: bool}
    returns: scalar
    value: scalar(int=1 if holds else 0)

  element_count:
    doc: The number of elements, where that is few enough for them to be carried; otherwise 0.
    params: {shape: tensor_shape}
    let:
      count: prod(shape.dims)
    returns: {type: u32, max: max_values}
    value: >-
      1 if shape.rank == 0 else
      0 if not all(known(extent) and extent <= max_values for extent in shape.dims) else
      shape.dims[0] if shape.rank == 1 else count if count <= max_values else 0

  either:
    doc: The first of these extents that is known.
    params: {a: dim, b: dim, c: &spare {type: dim, default: unknown}, d: *spare}
    returns: dim
    value: a if known(a) else b if known(b) else c if known(c) else d

  shape_or_unknown:
    doc: These extents as a shape. Past the greatest rank, the shape is unknown.
    params:
      dims: {type: list(dim), max_size: 2 * max_values}
    returns: tensor_shape
    value: dims if len(dims) <= max_rank else unknown

  unknown_extents:
    doc: A shape of which only the rank is known.
    params: {rank: u64}
    returns: tensor_shape
    value: "[unknown] * rank if rank <= max_rank else unknown"

  with_extent:
    params: {shape: tensor_shape, axis: u32, extent: dim}
    returns: tensor_shape
    value: "[extent if i == axis else old for i, old in enumerate(shape.dims)]"

  broadcasts_to:
    doc: Whether a tensor can be broadcast to the target without changing that.
    params: {shape: tensor_shape, target: tensor_shape}
    returns: bool
    value: >-
      shape.rank <= target.rank and
      all(a == 1 or a == b for a, b in zip(shape.dims, target.dims[target.rank - shape.rank:]))

  position:
    doc: An axis counted from the front, where a negative one counts from the back.
    params: {axis: i64, rank: u32}
    requires:
      - {rule: -rank <= axis < rank, message: the axis is out of range}
    returns: u32
    value: axis + rank if axis < 0 else axis

  positions:
    doc: The same for a list of distinct axes.
    params:
      axes: {type: list(i64), max_size: max_values}
      rank: u32
    let:
      found: integers(items=[position(axis, rank) for axis in axes])
    requires:
      - {rule: unique(found.items), message: an axis must not be named twice}
    returns: integers
    value: found
    examples:
      - {args: {axes: [-1, 0], rank: 3}, gives: [2, 0]}
      - {args: {axes: [-1, 2], rank: 3}, fails: INVALID}

  coordinates:
    doc: Where element `k` lies, in row-major order.
    params: {shape: tensor_shape, k: u32}
    returns: integers
    value: >-
      [k] if shape.rank == 1 else
      [k // prod(shape.dims[j] for j in range(i + 1, shape.rank)) % shape.dims[i]
       for i in range(shape.rank)]
