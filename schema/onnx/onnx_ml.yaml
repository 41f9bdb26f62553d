prefix: onnx
doc: >-
  The operators of ai.onnx.ml and of the preview domains. Their attributes and their numbers of
  inputs and outputs are checked, but nothing is known of the outputs.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  ml_op:
    variants:
      ArrayFeatureExtractor: ArrayFeatureExtractor
      Binarizer: Binarizer
      CastMap: CastMap
      CategoryMapper: CategoryMapper
      DictVectorizer: DictVectorizer
      FeatureVectorizer: FeatureVectorizer
      Imputer: Imputer
      LabelEncoder: {type: LabelEncoder, view: true}
      LinearClassifier: LinearClassifier
      LinearRegressor: LinearRegressor
      Normalizer: Normalizer
      OneHotEncoder: OneHotEncoder
      SVMClassifier: {type: SVMClassifier, view: true}
      SVMRegressor: SVMRegressor
      Scaler: Scaler
      TreeEnsemble: {type: TreeEnsemble, view: true}
      TreeEnsembleClassifier: {type: TreeEnsembleClassifier, view: true}
      TreeEnsembleRegressor: {type: TreeEnsembleRegressor, view: true}
      ZipMap: ZipMap
      FlexAttention: FlexAttention
      Adagrad: Adagrad
      Adam: Adam
      Gradient: Gradient
      Momentum: Momentum

  # Features

  Binarizer:
    fields:
      threshold: &zero {type: f32, default: 0}
    functions: &one_to_one
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: signature(domain="ai.onnx.ml", in_scope=false)

  ArrayFeatureExtractor:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(domain="ai.onnx.ml", in_scope=false, inputs=["T", "int64"])

  FeatureVectorizer:
    fields:
      inputdimensions: &ints {type: list(i64), optional: true}
    functions:
      form:
        <<: *form
        value: signature(domain="ai.onnx.ml", in_scope=false, inputs=["T*"])

  map_cast:
    values: [TO_FLOAT, TO_STRING, TO_INT64]

  map_form:
    values: [DENSE, SPARSE]

  CastMap:
    fields:
      cast_to: {type: map_cast, default: TO_FLOAT}
      map_form: {type: map_form, default: DENSE}
      max_map: {type: i64, default: 1}
    functions: *one_to_one

  CategoryMapper:
    fields:
      cats_int64s: *ints
      cats_strings: &strings {type: list(bytes), optional: true}
      <<: &defaults
        default_int64: {type: i64, default: -1}
        default_string: {type: bytes, default: _Unused}
    functions: *one_to_one

  DictVectorizer:
    fields: {int64_vocabulary: *ints, string_vocabulary: *strings}
    functions: *one_to_one

  Imputer:
    fields:
      imputed_value_floats: &floats {type: list(f32), optional: true}
      imputed_value_int64s: *ints
      replaced_value_float: *zero
      replaced_value_int64: {type: i64, default: 0}
    functions: *one_to_one

  LabelEncoder:
    fields:
      <<: *defaults
      classes_strings: *strings
      default_float: {type: f32, default: -0.0}
      default_tensor: &tensor {type: tensor, view: true, optional: true}
      keys_floats: *floats
      keys_int64s: *ints
      keys_strings: *strings
      keys_tensor: *tensor
      values_floats: *floats
      values_int64s: *ints
      values_strings: *strings
      values_tensor: *tensor
    functions:
      <<: *one_to_one
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: >-
          opset < 2 if name == "classes_strings" else
          name in ["default_int64", "default_string"] or opset >= (4 if "tensor" in name else 2)

  ml_norm:
    values: [MAX, L1, L2]

  Normalizer:
    fields:
      norm: {type: ml_norm, default: MAX}
    functions: *one_to_one

  OneHotEncoder:
    fields:
      cats_int64s: *ints
      cats_strings: *strings
      zeros: {type: flag, default: 1}
    functions: *one_to_one

  Scaler:
    fields: {offset: *floats, scale: *floats}
    functions: *one_to_one

  ZipMap:
    fields: {classlabels_int64s: *ints, classlabels_strings: *strings}
    functions: *one_to_one

  # Models

  post_transform:
    values: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT]

  LinearRegressor:
    fields:
      coefficients: *floats
      intercepts: *floats
      post_transform: &post_transform {type: post_transform, default: NONE}
      targets: {type: i64, default: 1}
    functions: *one_to_one

  LinearClassifier:
    fields:
      classlabels_ints: *ints
      classlabels_strings: *strings
      coefficients: {type: list(f32)}
      intercepts: *floats
      multi_class: {type: flag, default: 0}
      post_transform: *post_transform
    functions: &classifier
      form:
        <<: *form
        value: signature(domain="ai.onnx.ml", in_scope=false, outputs=["U", "float"])

  svm_kernel:
    values: [LINEAR, POLY, RBF, SIGMOID]

  SVMRegressor:
    fields:
      <<: &svm
        coefficients: *floats
        kernel_params: *floats
        kernel_type: {type: svm_kernel, default: LINEAR}
        post_transform: *post_transform
        rho: *floats
        support_vectors: *floats
      n_supports: {type: natural, default: 0}
      one_class: {type: flag, default: 0}
    functions: *one_to_one

  SVMClassifier:
    fields:
      <<: *svm
      classlabels_ints: *ints
      classlabels_strings: *strings
      prob_a: *floats
      prob_b: *floats
      vectors_per_class: *ints
    functions: *classifier

  tree_aggregate:
    values: [AVERAGE, SUM, MIN, MAX]

  TreeEnsembleRegressor:
    fields:
      <<: &trees
        base_values: *floats
        base_values_as_tensor: *tensor
        nodes_falsenodeids: *ints
        nodes_featureids: *ints
        nodes_hitrates: *floats
        nodes_hitrates_as_tensor: *tensor
        nodes_missing_value_tracks_true: *ints
        nodes_modes: *strings
        nodes_nodeids: *ints
        nodes_treeids: *ints
        nodes_truenodeids: *ints
        nodes_values: *floats
        nodes_values_as_tensor: *tensor
        post_transform: *post_transform
      aggregate_function: {type: tree_aggregate, default: SUM}
      n_targets: {type: natural, optional: true}
      target_ids: *ints
      target_nodeids: *ints
      target_treeids: *ints
      target_weights: *floats
      target_weights_as_tensor: *tensor
    functions:
      defines: &as_tensors
        <<: *defines
        value: opset >= 3 or "as_tensor" not in name
      form:
        <<: *form
        value: signature(domain="ai.onnx.ml", in_scope=false, deprecated=node.opset >= 5)

  TreeEnsembleClassifier:
    fields:
      <<: *trees
      class_ids: *ints
      class_nodeids: *ints
      class_treeids: *ints
      class_weights: *floats
      class_weights_as_tensor: *tensor
      classlabels_int64s: *ints
      classlabels_strings: *strings
    functions:
      defines: *as_tensors
      form:
        <<: *form
        value: >-
          signature(domain="ai.onnx.ml", in_scope=false, deprecated=node.opset >= 5,
                    outputs=["U", "float"])

  TreeEnsemble:
    fields:
      aggregate_function: {type: u8, max: 3, default: 1}
      leaf_targetids: list(i64)
      leaf_weights: {type: tensor, view: true}
      membership_values: *tensor
      n_targets: {type: natural, optional: true}
      nodes_falseleafs: list(i64)
      nodes_falsenodeids: list(i64)
      nodes_featureids: list(i64)
      nodes_hitrates: *tensor
      nodes_missing_value_tracks_true: *ints
      nodes_modes: {type: tensor, view: true}
      nodes_splits: {type: tensor, view: true}
      nodes_trueleafs: list(i64)
      nodes_truenodeids: list(i64)
      post_transform: {type: u8, max: 4, default: 0}
      tree_roots: list(i64)
    functions:
      form:
        <<: *form
        value: signature(domain="ai.onnx.ml", since=5, in_scope=false)

  # Previews

  FlexAttention:
    fields:
      prob_mod: {type: graph, optional: true}
      score_mod: {type: graph, optional: true}
      scale: {type: f32, optional: true}
      softmax_precision: {type: type_number, optional: true}
    functions:
      form:
        <<: *form
        value: signature(domain="ai.onnx.preview", in_scope=false, inputs=["T", "T", "T"])

  Adagrad:
    fields:
      decay_factor: *zero
      epsilon: {type: f32, default: 1e-6}
      norm_coefficient: *zero
    functions: &optimizer
      form:
        <<: *form
        value: >-
          signature(domain="ai.onnx.preview.training", in_scope=false, inputs=["U", "V", "T*"],
                    outputs=["T*"])

  Adam:
    fields:
      alpha: {type: f32, default: 0.9}
      beta: {type: f32, default: 0.999}
      epsilon: {type: f32, default: 1e-6}
      norm_coefficient: *zero
      norm_coefficient_post: *zero
    functions: *optimizer

  momentum_mode:
    values: [standard, nesterov]

  Momentum:
    fields: {alpha: f32, beta: f32, mode: momentum_mode, norm_coefficient: f32}
    functions: *optimizer

  Gradient:
    fields: {xs: list(bytes), y: bytes, zs: *strings}
    functions:
      form:
        <<: *form
        value: >-
          signature(domain="ai.onnx.preview.training", in_scope=false, inputs=["T*"],
                    outputs=["T*"])
