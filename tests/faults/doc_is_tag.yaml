doc: !important text
