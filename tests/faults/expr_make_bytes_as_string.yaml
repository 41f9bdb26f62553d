types:
  titled:
    fields: {title: string}
  conv:
    fields:
      a: u32
      data: bytes
    invariants:
      - titled(title=data).title == "a"
