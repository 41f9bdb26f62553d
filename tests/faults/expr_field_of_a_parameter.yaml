imports: [loco_kernel.yaml]
functions:
  rows:
    params: {shape: kernel_shape}
    returns: u64
    value: height
