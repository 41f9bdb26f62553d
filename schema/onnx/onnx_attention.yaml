prefix: onnx
doc: Attention, and the embedding of positions that goes with it.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  attention_op:
    variants:
      Attention: Attention
      LinearAttention: LinearAttention
      RotaryEmbedding: RotaryEmbedding

  Attention:
    doc: Q, K and V are [batch, heads, length, size], or [batch, length, heads * size].
    fields:
      is_causal: {type: flag, default: 0}
      q_num_heads: {type: positive, optional: true}
      kv_num_heads: {type: positive, optional: true}
      qk_matmul_output_mode: {type: u8, max: 3, default: 0}
      scale: {type: f32, optional: true}
      softcap: {type: f32, default: 0}
      softmax_precision: {type: type_number, one_of: [1, 10, 11, 16], optional: true}
      left_window_size: &window_size {type: i64, min: -1, default: -1, doc: "-1 is no bound."}
      right_window_size: *window_size
    functions:
      defines:
        <<: &defines {params: {name: string, opset: i64}, returns: bool}
        value: opset >= 25 or name not in ["left_window_size", "right_window_size"]
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: >-
          signature(since=23, outputs=["T", "T?", "U?", "T?"],
                    inputs=["T", "T", "U", "V?", "T?", "U?"] +
                           ([] if node.opset < 24 else ["int64?"]),
                    T=all_floats, U=all_floats, V=numbers | only_bfloat16 | only_bool)
      shape:
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        let:
          Q: by_head(node, 0, q_num_heads)
          K: by_head(node, 1, kv_num_heads)
          V: by_head(node, 2, kv_num_heads)
          mask: node.shape(3)
          past_key: node.shape(4)
          past_value: node.shape(5)
          nonpad_kv_seqlen: node.shape(6)
          rank: either(node.shape(0).rank, node.shape(1).rank, node.shape(2).rank)
          batch: >-
            either(Q.dims[0], K.dims[0], V.dims[0], either(past_key.dims[0], past_value.dims[0]))
          q_heads: Q.dims[1]
          q_length: Q.dims[2]
          kv_heads: either(K.dims[1], V.dims[1], past_key.dims[1], past_value.dims[1])
          kv_length: either(K.dims[2], V.dims[2])
          size: either(Q.dims[3], K.dims[3], past_key.dims[3])
          v_size: either(V.dims[3], past_value.dims[3])
          past_length: either(past_key.dims[2], past_value.dims[2]) if node.given(4) else 0
          total: past_length + kv_length
        requires:
          - rule: all(node.shape(i).rank == rank for i in range(3))
            message: Q, K and V must have one rank
          - rule: node.opset < 25 or rank == 3 or q_num_heads is None and kv_num_heads is None
            message: the numbers of heads are only for inputs of rank 3
          - rule: node.given(4) == node.given(5)
            message: past_key and past_value go together
          - rule: not (node.given(4) and node.given(6))
            message: nonpad_kv_seqlen cannot be given with a past
          - past_key.rank == 4 and past_value.rank == 4
          - K.dims == [batch, kv_heads, kv_length, size]
          - V.dims == [batch, kv_heads, kv_length, v_size]
          - kv_heads > 0 and q_heads % kv_heads == 0
          - past_key.dims == [batch, kv_heads, past_length, size]
          - past_value.dims == [batch, kv_heads, past_length, v_size]
          - nonpad_kv_seqlen.dims == [batch]
          - rule: >-
              broadcasts_to(mask.dims[:-1], [batch, q_heads, q_length]) and
              mask.dim_from_end(0) <= max(total, 1)
            message: the mask must broadcast to the scores
        value: >-
          {0: [batch, q_length, q_heads * v_size] if rank == 3 else
              [batch, q_heads, q_length, v_size],
           1: [batch, kv_heads, total, size],
           2: [batch, kv_heads, total, v_size],
           ...: [batch, q_heads, q_length, total]}[output]

  update_rule:
    values: [linear, gated, delta, gated_delta]

  LinearAttention:
    doc: The query, key and value are [batch, length, heads * size].
    fields:
      q_num_heads: positive
      kv_num_heads: positive
      v_num_heads: {type: natural, default: 0, doc: 0 stands for kv_num_heads.}
      update_rule: {type: update_rule, default: gated_delta}
      chunk_size: {type: i64, default: 64}
      scale: {type: f32, default: 0}
    invariants:
      - q_num_heads % kv_num_heads == 0
      - v_num_heads == 0 or q_num_heads == kv_num_heads and v_num_heads % kv_num_heads == 0
    functions:
      defines:
        <<: *defines
        value: name != "v_num_heads" or opset >= 29
      form:
        <<: *form
        value: >-
          signature(since=27, inputs=["T", "T", "T", "U?", "T?", "T?"],
                    outputs=["T", "U", "U?"][:2 if node.opset < 29 else 3],
                    T=short_floats, U=short_floats,
                    result="undefined" if node.given(3) else node.type(0))
      shape:
        <<: *shape
        let:
          v_heads: kv_num_heads if v_num_heads == 0 else v_num_heads
          Q: by_head(node, 0, q_num_heads)
          K: by_head(node, 1, kv_num_heads)
          V: by_head(node, 2, v_heads)
          past: node.shape(3)
          decay: node.shape(4)
          beta: node.shape(5)
          batch: >-
            either(Q.dims[0], K.dims[0], V.dims[0],
                   either(past.dims[0], decay.dims[0], beta.dims[0]))
          length: either(Q.dims[2], K.dims[2], V.dims[2], either(decay.dims[1], beta.dims[1]))
          size: either(Q.dims[3], K.dims[3], past.dims[2])
          v_size: either(V.dims[3], past.dims[3])
        requires:
          - rule: all(node.shape(i).rank == 3 for i in [0, 1, 2, 4, 5])
            message: each input but the past state must have rank 3
          - past.rank == 4
          - rule: node.given(4) == (update_rule in ["gated", "gated_delta"])
            message: decay goes with the gated rules
          - rule: node.given(5) == (update_rule in ["delta", "gated_delta"])
            message: beta goes with the delta rules
          - size > 0 and v_size > 0
          - K.dims == [batch, kv_num_heads, length, size]
          - V.dims == [batch, v_heads, length, v_size]
          - past.dims == [batch, v_heads, size, v_size]
          - decay.dims[:2] == [batch, length]
          - decay.dims[2] % v_heads == 0 and decay.dims[2] // v_heads in [1, size]
          - beta.dims[:2] == [batch, length] and beta.dims[2] in [v_heads, 1]
        value: >-
          {0: [batch, length, max(q_num_heads, v_heads) * v_size],
           1: [batch, v_heads, size, v_size],
           ...: [batch, length, v_heads, size, v_size]}[output]

  RotaryEmbedding:
    fields:
      interleaved: {type: flag, default: 0}
      num_heads: {type: natural, optional: true, doc: Needed for an input of rank 3.}
      rotary_embedding_dim: {type: natural, default: 0, doc: 0 rotates the whole of each head.}
    invariants:
      - rotary_embedding_dim % 2 == 0
    functions:
      form:
        <<: *form
        value: signature(since=23, inputs=["T", "T", "T", "int64?"], T=short_floats)
      shape:
        <<: *shape
        let:
          X: by_head(node, 0, None if num_heads is None or num_heads == 0 else num_heads)
          cache: node.same_shape(1, 2)
          position_ids: node.shape(3)
          rotated: X.dims[3] if rotary_embedding_dim == 0 else rotary_embedding_dim
        requires:
          - rotated <= X.dims[3] and rotated % 2 == 0
          - cache.rank == (2 if node.given(3) else 3)
          - cache.dims[-1] == rotated // 2
          - rule: broadcasts_to(position_ids if node.given(3) else cache.dims[:2], X.dims[0:3:2])
            message: there must be a position for each token
          - position_ids.rank == 2
        value: node.shape(0)

functions:
  by_head:
    doc: The shape of an input as [batch, heads, length, size], even if its heads are joined.
    params:
      node: node
      input: u8
      heads: {type: positive, optional: true}
    let:
      X: node.shape(input)
    if_unknown: pass
    requires:
      - X.rank in [3, 4]
      - {rule: X.rank == 4 or heads is not None, message: rank 3 needs the number of heads}
      - rule: heads is None or X.rank == 4 or X.dims[2] % heads == 0
        message: the heads must be of one size
    returns: tensor_shape
    value: X.dims if X.rank == 4 else [X.dims[0], heads, X.dims[1], X.dims[2] // heads]
