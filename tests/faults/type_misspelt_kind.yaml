types:
  window:
    feilds: {width: u32}
  pool: {fields: {window: window}}
