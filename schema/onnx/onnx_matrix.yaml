prefix: onnx
doc: Products of matrices and tensors, and determinants.
c: {omit: [accessors, hash, clone, yaml, json], inline: false}
imports: [loco_tensor.yaml, onnx_tensor.yaml, onnx_node.yaml]

types:
  matrix_op:
    variants:
      Det: Det
      Einsum: Einsum
      Gemm: Gemm
      GroupedMatMul: GroupedMatMul
      MatMul: MatMul
      MatMulInteger: MatMulInteger
      QLinearMatMul: QLinearMatMul

  MatMul:
    fields: {}
    functions:
      form:
        <<: &form {params: {node: node}, returns: signature}
        value: signature(inputs=["T", "T"], T=node.types(wide_numbers, bf16=13))
      shape: &product
        <<: &shape {params: {node: node, output: u32}, returns: tensor_shape, if_unknown: pass}
        value: matrix_product(node.shape(0), node.shape(1))

  MatMulInteger:
    fields: {}
    functions:
      form:
        <<: *form
        value: >-
          signature(since=10, inputs=["T", "U", "T?", "U?"], outputs=["int32"], T=int8s, U=int8s)
      shape: *product

  QLinearMatMul:
    fields: {}
    functions:
      form:
        <<: *form
        let:
          codes: int8s | node.since(21, float8s)
        value: >-
          signature(since=10, inputs=["T", "W", "T", "U", "W", "U", "W", "V"], outputs=["V"],
                    T=codes, U=codes, V=codes, W=only_float | node.since(21, short_floats))
      shape:
        <<: *shape
        value: matrix_product(node.shape(0), node.shape(3))

  Gemm:
    doc: From opset 29, A may have any rank but 0.
    fields:
      alpha: {type: f32, default: 1}
      beta: {type: f32, default: 1}
      transA: {type: i64, default: 0, doc: Any number but 0 transposes A.}
      transB: {type: i64, default: 0, doc: Any number but 0 transposes B.}
    functions:
      form:
        <<: *form
        value: >-
          signature(inputs=["T", "T", "T" if node.opset < 11 else "T?"],
                    T=node.types(wide_numbers, bf16=13))
      shape:
        <<: *shape
        let:
          A: node.shape(0)
          B: node.shape(1)
          C: node.shape(2)
          rank: 2 if node.opset < 29 else A.rank
          inner: rank - 2 if transA != 0 and rank > 1 else rank - 1
          K: B.dims[0 if transB == 0 else 1]
          N: B.dims[1 if transB == 0 else 0]
          Y: tensor_shape(dims=[A.dims[i] for i in range(rank) if i != inner] + [N])
        requires:
          - A.rank == 2 or node.opset >= 29 and A.rank >= 1
          - B.rank == 2
          - {rule: "A.dims[inner] == K", message: the inner extents must agree}
          - broadcasts_to(C, Y)
        value: Y

  GroupedMatMul:
    fields:
      transB: {type: i64, default: 0, doc: Any number but 0 transposes each group's weights.}
    functions:
      form:
        <<: *form
        value: signature(since=29, inputs=["T", "T", "U", "T?"], T=all_floats, U=index_types)
      shape:
        <<: *shape
        let:
          input: node.shape(0)
          weights: node.shape(1)
          indices: node.shape(2)
          bias: node.shape(3)
          K: weights.dims[1 if transB == 0 else 2]
          N: weights.dims[2 if transB == 0 else 1]
        requires:
          - input.rank == 2 and weights.rank == 3 and indices.rank == 2
          - input.dims == [indices.dims[0], K]
          - bias.dims == [weights.dims[0], N]
        value: "[either(input.dims[0], indices.dims[0]), indices.dims[1], either(N, bias.dims[1])]"

  Det:
    fields: {}
    functions:
      form:
        <<: *form
        value: signature(since=11, T=node.types(ieee_floats, bf16=22))
      shape:
        <<: *shape
        let: {X: node.shape(0)}
        requires:
          - X.rank >= 2
          - {rule: "X.dims[-1] == X.dims[-2]", message: the matrices must be square}
        value: X.dims[:-2]

  subscripts:
    doc: One term of an Einsum equation.
    fields:
      letters: {type: list(u8), max_size: 52}
      ellipsis: {type: u8, optional: true, doc: How many of the letters stand before "...".}
    functions:
      before:
        returns: u8
        value: len(letters) if ellipsis is None else ellipsis
      extent:
        doc: The extent that the `n`th letter names.
        params: {operand: tensor_shape, n: u64}
        returns: dim
        value: operand.dims[n if n < before() else n - len(letters)]
      batch:
        doc: The extents that the ellipsis stands for.
        params: {operand: tensor_shape}
        returns: tensor_shape
        value: operand.dims[before():operand.rank - (len(letters) - before())]

  Einsum:
    fields:
      equation: {type: string, max_size: 255, view: true}
    invariants:
      - {rule: equation.count("->") <= 1, message: an equation has at most one arrow}
      - all(known(term(n)) for n in range(num_terms()))
      - rule: >-
          "->" not in equation or
          unique(stated().letters) and all(c in equation[:arrow()] for c in stated().letters)
        message: each letter of the output must be in an input, and in the output only once
    functions:
      form:
        <<: *form
        value: signature(since=12, inputs=["T*"], T=node.types(numbers, bf16=28))
      arrow:
        returns: u64
        value: equation.index("->") if "->" in equation else len(equation)
      num_terms:
        returns: u64
        value: equation[:arrow()].count(",") + 1
      term:
        params: {n: u64}
        let:
          commas: '[-1] + [i for i, c in enumerate(equation[:arrow()]) if c == ","] + [arrow()]'
        returns: subscripts
        value: parse_subscripts(equation[commas[n] + 1:commas[n + 1]])
      stated:
        doc: The output's term. With no arrow, it has the letters that occur once, in order.
        returns: subscripts
        value: >-
          parse_subscripts(equation[arrow() + 2:]) if "->" in equation else
          subscripts(letters=[c for c in range(ord("A"), ord("z") + 1) if equation.count(c) == 1],
                     ellipsis=0)
      check_operand:
        params: {node: node, input: u64}
        let:
          operand: node.shape(input)
          rank: operand.rank
          term: term(input)
          letters: len(term.letters)
        if_unknown: pass
        requires:
          - rule: rank == letters if term.ellipsis is None else rank >= letters
            message: a term must have one letter for each axis of its input
          - rule: >-
              all(term.extent(operand, n) == term.extent(operand, term.letters.index(c))
                  for n, c in enumerate(term.letters))
            message: a diagonal must have one extent
        returns: bool
        value: true
      letter_extent:
        params: {node: node, letter: u8}
        let:
          extents: >-
            [term(i).extent(node.shape(i), n) for i in range(num_terms())
             for n, c in enumerate(term(i).letters) if c == letter]
          stated: "[extent for extent in extents if known(extent) and extent != 1]"
          least: min(stated, default=unknown)
          most: max(stated, default=unknown)
        if_unknown: pass
        requires:
          - {rule: least == most, message: a letter must stand for one extent}
        returns: dim
        value: 1 if all(known(extent) and extent == 1 for extent in extents) else most
      batch_extent:
        doc: An extent of what the ellipses broadcast to, counted from the innermost.
        params: {node: node, axis: u64}
        let:
          extents: >-
            [term(i).batch(node.shape(i)).dim_from_end(axis) for i in range(num_terms())]
          stated: "[extent for extent in extents if known(extent) and extent != 1]"
        returns: dim
        value: >-
          1 if all(known(extent) and extent == 1 for extent in extents) else
          broadcast_dim(min(stated, default=unknown), max(stated, default=unknown))
      shape:
        <<: *shape
        let:
          terms: num_terms()
          result: stated()
          batch_rank: >-
            0 if result.ellipsis is None or "." not in equation else
            max(term(i).batch(node.shape(i)).rank for i in range(terms))
          named: "[letter_extent(node, c) for c in result.letters]"
        requires:
          - {rule: terms == len(node.inputs), message: there must be one term for each input}
          - all(check_operand(node, i) for i in range(terms))
          - all(letter_extent(node, c) >= 0 for i in range(terms) for c in term(i).letters)
        value: >-
          unknown if len(result.letters) + batch_rank > max_rank else
          named[:result.before()] +
          [batch_extent(node, batch_rank - 1 - axis) for axis in range(batch_rank)] +
          named[result.before():]
    examples:
      valid: [{equation: "...ij, ...jk -> ...ik"}, {equation: ii}]
      invalid: [{equation: "ij->k"}, {equation: "i.j"}, {equation: "i1->i"}]

functions:
  matrix_product:
    doc: The shape of a product of matrices, by NumPy's rule.
    params: {A: tensor_shape, B: tensor_shape}
    let:
      batch: tensor_shape(dims=A.dims[:-2]).broadcast(B.dims[:-2])
      columns: A.dims[-1]
      rows: B.dims[-min(B.rank, 2)]
    if_unknown: pass
    requires:
      - A.rank >= 1 and B.rank >= 1
      - {rule: columns == rows, message: the inner extents must agree}
    returns: tensor_shape
    value: batch.dims + A.dims[-2:-1] + (B.dims[-1:] if B.rank > 1 else [])
    examples:
      - {args: {A: [unknown, 1, 2, 3], B: [5, 3, 4]}, gives: [unknown, 5, 2, 4]}
      - {args: {A: [2, 3], B: [4, 2]}, fails: INVALID}

  parse_subscripts:
    params: {text: string}
    let:
      head: text[:text.index("...")]
    requires:
      - rule: >-
          all("a" <= c <= "z" or "A" <= c <= "Z" or c in " ." for c in text) and
          text.count(".") == (3 if "..." in text else 0)
        message: a term has only letters, spaces and at most one ellipsis
    returns: subscripts
    value: >-
      subscripts(letters=[c for c in text if c not in " ."],
                 ellipsis=len(head) - head.count(" ") if "..." in text else None)
