prefix: onnx
doc: Resizing and sampling of images, and regions of interest.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  image_op:
    variants:
      AffineGrid: AffineGrid
      GridSample: GridSample
      ImageDecoder: ImageDecoder
      MaxRoiPool: MaxRoiPool
      NonMaxSuppression: NonMaxSuppression
      Resize: Resize
      RoiAlign: RoiAlign
      Upsample: Upsample

  interpolation:
    values: [nearest, linear, cubic, bilinear, bicubic]

  coordinate_transformation:
    values:
      [half_pixel, half_pixel_symmetric, pytorch_half_pixel, align_corners, asymmetric,
       tf_half_pixel_for_nn, tf_crop_and_resize]

  nearest_mode:
    values: [round_prefer_floor, round_prefer_ceil, floor, ceil]

  aspect_policy:
    values: [stretch, not_larger, not_smaller]

  Resize:
    doc: Either scales or sizes give the result. An empty tensor counts as left out.
    fields:
      mode: {type: interpolation, one_of: [nearest, linear, cubic], default: nearest}
      coordinate_transformation_mode: {type: coordinate_transformation, default: half_pixel}
      nearest_mode: {type: nearest_mode, default: round_prefer_floor}
      cubic_coeff_a: {type: f32, default: -0.75}
      exclude_outside: {type: flag, default: 0}
      extrapolation_value: {type: f32, default: 0}
      antialias: {type: flag, default: 0}
      axes: {type: list(i64), max_size: max_values, view: true, optional: true}
      keep_aspect_ratio_policy: {type: aspect_policy, default: stretch}
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: >-
          name == "mode" or
          opset >= (18 if name in ["antialias", "axes", "keep_aspect_ratio_policy"] else 11)
      form:
        <<: &form {params: {node: node}, returns: signature}
        requires:
          - node.opset >= 11 or mode != "cubic"
          - node.opset < 18 or coordinate_transformation_mode != "tf_half_pixel_for_nn"
          - node.opset >= 19 or coordinate_transformation_mode != "half_pixel_symmetric"
        value: >-
          signature(since=10, T=node.types(basic_types, bf16=13), U=ieee_floats, inputs=
            ["T", "float"] if node.opset < 11 else
            ["T", "U", "float", "int64?"] if node.opset < 13 else ["T", "U?", "float?", "int64?"])
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          X: node.shape(0)
          scales: 1 if node.opset < 11 else 2
          by_scales: node.given(scales) and node.length(scales) > 0
          by_sizes: node.given(3) and node.length(3) > 0
          sized: by_sizes if known(by_sizes) else not by_scales
          sizes: node.extents(3)
          count: node.length(3 if sized else scales)
          rank: either(X.rank, count if axes is None and count <= max_rank else unknown)
          picked: positions(range(rank) if axes is None else axes, rank)
          ratios: >-
            [f64(sizes.dims[n]) / f64(X.dims[i]) if X.dims[i] > 0 else unknown
             for n, i in enumerate(picked.items)]
          ratio: min(ratios) if keep_aspect_ratio_policy == "not_larger" else max(ratios)
        requires:
          - {rule: by_scales != by_sizes, message: exactly one of scales and sizes must be given}
          - {rule: node.shape(3 if sized else scales).rank == 1, message: they must be a vector}
          - rule: count == len(picked.items)
            message: there must be one scale or size for each axis
          - rule: sized or keep_aspect_ratio_policy == "stretch"
            message: only sizes can keep the aspect ratio
          - rule: >-
              coordinate_transformation_mode != "tf_crop_and_resize" or
              node.given(1) and node.shape(1).dims == [2 * count]
            message: roi must have a start and an end for each axis
        value: >-
          [X.dims[i] if i not in picked.items else
           scaled(X.dims[i], node.number(scales, picked.items.index(i))) if not sized else
           sizes.dims[picked.items.index(i)] if keep_aspect_ratio_policy == "stretch" else
           floor(ratio * X.dims[i] + 0.5) for i in range(rank)]

  Upsample:
    fields:
      mode: {type: interpolation, one_of: [nearest, linear], default: nearest}
    functions:
      form:
        <<: *form
        value: signature(deprecated=node.opset >= 10, inputs=["T", "float"], T=basic_types)
      shape:
        <<: *shape
        let: {X: node.shape(0), scales: node.shape(1)}
        requires:
          - scales.dims == [X.rank]
          - rule: all(node.number(1, i) >= 1 for i in range(node.carried(1)))
            message: a scale must be at least 1
        value: "[scaled(extent, node.number(1, i)) for i, extent in enumerate(X.dims)]"

  grid_padding:
    values: [zeros, border, reflection]

  GridSample:
    fields:
      align_corners: {type: flag, default: 0}
      mode: {type: interpolation, optional: true, doc: "If absent, bilinear or linear."}
      padding_mode: {type: grid_padding, default: zeros}
    functions:
      form:
        <<: *form
        requires:
          - rule: >-
              mode is None or mode == "nearest" or
              (mode in ["linear", "cubic"]) == (node.opset >= 20)
            message: bilinear and bicubic are linear and cubic from opset 20
        value: >-
          signature(since=16, inputs=["T", "U"], T=node.types(basic_types, bf16=22),
                    U=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let:
          X: node.shape(0)
          grid: node.shape(1)
          rank: 4 if node.opset < 20 else either(X.rank, grid.rank)
        requires:
          - X.rank == rank and grid.rank == rank and rank >= 3
          - grid.dims[0] == X.dims[0]
          - {rule: "grid.dims[-1] == rank - 2", message: a point needs a coordinate for each axis}
        value: >-
          [either(X.dims[0], grid.dims[0]), X.dims[1]] + [grid.dims[i] for i in range(1, rank - 1)]

  AffineGrid:
    fields:
      align_corners: {type: flag, default: 0}
    functions:
      form:
        <<: *form
        value: signature(since=20, inputs=["T", "int64"], T=all_floats)
      shape:
        <<: *shape
        let: {theta: node.shape(0), size: node.extents(1), axes: size.rank - 2}
        requires:
          - {rule: "node.length(1) in [4, 5]", message: size must have 4 or 5 extents}
          - theta.dims == [size.dims[0], axes, axes + 1]
        value: "[either(size.dims[0], theta.dims[0])] + size.dims[2:] + [axes]"

  pixel_format:
    values: [RGB, BGR, Grayscale]

  ImageDecoder:
    fields:
      pixel_format: {type: pixel_format, default: RGB}
    functions:
      form:
        <<: *form
        value: signature(since=20, T=only_uint8, result="uint8")
      shape:
        <<: *shape
        let: {stream: node.shape(0)}
        requires: [stream.rank == 1]
        value: '[unknown, unknown, 1 if pixel_format == "Grayscale" else 3]'

  # Regions of interest

  MaxRoiPool:
    fields:
      pooled_shape: {type: list(positive), size: 2}
      spatial_scale: &spatial_scale {type: f32, above: 0, default: 1}
    functions:
      form:
        <<: *form
        value: signature(inputs=["T", "T"], T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let: {X: node.shape(0), rois: node.shape(1)}
        requires:
          - X.rank == 4
          - rois.rank == 2 and rois.dims[1] == 5
        value: "[rois.dims[0], X.dims[1]] + pooled_shape"

  roi_pooling:
    values: [avg, max]

  roi_transformation:
    values: [half_pixel, output_half_pixel]

  RoiAlign:
    fields:
      coordinate_transformation_mode:
        type: roi_transformation
        default: half_pixel
        doc: Before opset 16, the operator works as with output_half_pixel.
      mode: {type: roi_pooling, default: avg}
      output_height: {type: positive, default: 1}
      output_width: {type: positive, default: 1}
      sampling_ratio: {type: natural, default: 0}
      spatial_scale: *spatial_scale
    functions:
      defines:
        <<: *defines
        value: name != "coordinate_transformation_mode" or opset >= 16
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["T", "T", "int64"], T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let: {X: node.shape(0), rois: node.shape(1), batch_indices: node.shape(2)}
        requires:
          - X.rank == 4 and batch_indices.rank == 1
          - rois.dims == [batch_indices.dims[0], 4]
        value: >-
          [either(rois.dims[0], batch_indices.dims[0]), X.dims[1], output_height, output_width]

  NonMaxSuppression:
    fields:
      center_point_box: {type: flag, default: 0}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["float", "float", "int64?", "float?", "float?"],
                    outputs=["int64"])
      shape:
        <<: *shape
        let: {boxes: node.shape(0), scores: node.shape(1)}
        requires:
          - scores.rank == 3
          - boxes.dims == [scores.dims[0], scores.dims[2], 4]
          - {rule: "all(node.is_scalar(i) for i in [2, 3, 4])", message: the limits must be scalars}
        value: "[unknown, 3]"

functions:
  scaled:
    params: {extent: dim, scale: f64}
    requires:
      - {rule: 0 < scale < 9e18, message: a scale must be positive, if_unknown: pass}
    returns: dim
    value: floor(extent * scale)
