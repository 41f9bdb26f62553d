prefix: onnx
doc: Operators on tensors of strings.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  text_op:
    variants:
      RegexFullMatch: RegexFullMatch
      StringConcat: StringConcat
      StringNormalizer: StringNormalizer
      StringSplit: StringSplit
      TfIdfVectorizer: TfIdfVectorizer

  RegexFullMatch:
    fields:
      pattern: {type: bytes, optional: true}
    functions:
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: signature(since=20, outputs=["bool"], T=only_string)

  StringConcat:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=20, inputs=["T", "T"], T=only_string, result="string")
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: node.broadcast()

  case_change:
    values: [NONE, LOWER, UPPER]

  StringNormalizer:
    fields:
      case_change_action: {type: case_change, default: NONE}
      is_case_sensitive: {type: flag, default: 0}
      locale: {type: bytes, optional: true}
      stopwords: {type: list(bytes), optional: true}
    functions:
      form:
        <<: *form
        value: signature(since=10, T=only_string, result="string")
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - X.rank == 1 or X.rank == 2 and X.dims[0] == 1
        value: "[1] * (X.rank - 1) + [unknown]"

  StringSplit:
    fields:
      delimiter: {type: bytes, optional: true}
      maxsplit: {type: i64, optional: true}
    functions:
      form:
        <<: *form
        value: signature(since=20, outputs=["T", "int64"], T=only_string, result="string")
      shape:
        <<: *shape
        value: shape_or_unknown(node.shape(0).dims + [unknown]) if output == 0 else node.shape(0)

  weighting:
    values: [TF, IDF, TFIDF]

  TfIdfVectorizer:
    fields:
      mode: weighting
      min_gram_length: positive
      max_gram_length: positive
      max_skip_count: natural
      ngram_counts: {type: list(natural), min_size: 1}
      ngram_indexes: {type: list(natural), min_size: 1}
      pool_int64s: {type: list(i64), optional: true}
      pool_strings: {type: list(bytes), optional: true}
      weights: {type: list(f32), optional: true}
    invariants:
      - min_gram_length <= max_gram_length
      - {rule: (pool_int64s is None) != (pool_strings is None), message: there must be one pool}
      - weights is None or len(weights) == len(ngram_indexes)
    functions:
      form:
        <<: *form
        value: signature(outputs=["float"], T=index_types | only_string)
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - X.rank in [1, 2]
        value: X.dims[:-1] + [max(ngram_indexes) + 1]
