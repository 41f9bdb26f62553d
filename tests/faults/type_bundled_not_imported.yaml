types:
  filter:
    fields:
      shape: kernel_shape
