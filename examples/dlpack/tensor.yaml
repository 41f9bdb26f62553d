prefix: dl
doc: Rules and functions for the structs of DLPack, which its own header declares.
c: {include: [<dlpack/dlpack.h>]}

types:
  device_type:
    extern: DLDeviceType
    values:
      cpu: {value: 1, c_exact: kDLCPU}
      cuda: {value: 2, c_exact: kDLCUDA}
      cuda_host: {value: 3, c_exact: kDLCUDAHost}
      opencl: {value: 4, c_exact: kDLOpenCL}
      vulkan: {value: 7, c_exact: kDLVulkan}
      metal: {value: 8, c_exact: kDLMetal}
      vpi: {value: 9, c_exact: kDLVPI}
      rocm: {value: 10, c_exact: kDLROCM}
      rocm_host: {value: 11, c_exact: kDLROCMHost}
      extension: {value: 12, c_exact: kDLExtDev}
      cuda_managed: {value: 13, c_exact: kDLCUDAManaged}

  type_code:
    doc: DLDataType holds this in one byte.
    extern: DLDataTypeCode
    base: u8
    values:
      int: {value: 0, c_exact: kDLInt}
      uint: {value: 1, c_exact: kDLUInt}
      float: {value: 2, c_exact: kDLFloat}
      handle: {value: 3, c_exact: kDLOpaqueHandle}
      bfloat: {value: 4, c_exact: kDLBfloat}
      complex: {value: 5, c_exact: kDLComplex}

  device:
    extern: DLDevice
    fields:
      device_type: {type: device_type, default: cpu}
      device_id: {type: i32, min: 0, default: 0}

  data_type:
    extern: DLDataType
    fields:
      code: type_code
      bits: {type: u8, min: 1}
      lanes: {type: u16, min: 1, default: 1}
    invariants:
      - code != "bfloat" or bits == 16
    functions:
      size:
        doc: The bytes of one element, with all its lanes.
        returns: u32
        value: ceil_div(bits * lanes, 8)
        examples:
          - {self: {code: float, bits: 32, lanes: 4}, gives: 16}
          - {self: {code: int, bits: 4}, gives: 1}

  tensor:
    extern: DLTensor
    fields:
      data: pointer
      device: {type: device, default: {}}
      ndim: i32
      dtype: data_type
      shape: {type: list(i64), size: ndim, view: true, min: 0}
      strides:
        doc: In elements. A tensor that has none is compact and row-major.
        type: list(i64)
        size: ndim
        view: true
        optional: true
      byte_offset: {type: u64, default: 0}

    relations:
      contiguous:
        doc: Whether the elements lie side by side in row-major order, as an empty tensor's do.
        rules:
          - rule: >-
              strides is None or 0 in shape
              or all(shape[i] == 1 or strides[i] == prod(shape[i + 1:]) for i in range(ndim))
            message: the tensor is not contiguous
        examples:
          - self: {dtype: &f32 {code: float, bits: 32}, shape: [2, 1, 3], strides: [3, 99, 1]}
          - {self: {dtype: *f32, shape: [3, 2], strides: [1, 3]}, fails: INVALID}

    functions:
      byte_size:
        doc: The bytes that the elements take, gaps aside.
        returns: usize
        value: prod(shape) * dtype.size()
        examples:
          - {self: {dtype: *f32, shape: [2, 3]}, gives: 24}
          - {self: {dtype: *f32, shape: []}, gives: 4}
          - {self: {dtype: *f32, shape: [0x100000000, 0x100000000]}, fails: OVERFLOW}

      offset:
        doc: Where an element lies, in bytes from `data`. A negative stride may put it before that.
        params: {index: list(i64)}
        requires:
          - len(index) == ndim
          - all(0 <= i < extent for i, extent in zip(index, shape))
        let:
          elements: >-
            ravel(index, shape) if strides is None
            else sum(i * stride for i, stride in zip(index, strides))
        returns: i64
        value: byte_offset + elements * dtype.size()
        examples:
          - {self: {dtype: *f32, shape: [2, 3], byte_offset: 8}, args: {index: [1, 2]}, gives: 28}
          - {self: {dtype: *f32, shape: [3], strides: [-1]}, args: {index: [2]}, gives: -8}
          - {self: {dtype: *f32, shape: [2, 3]}, args: {index: [2, 0]}, fails: INVALID}
