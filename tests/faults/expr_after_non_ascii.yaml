types:
  conv:
    fields:
      name: string
      height: u32
    invariants:
      - name != "größe" and hieght > height
