doc: Powers, common divisors and single bits.

functions:
  an_unsigned_power_fits_u64:
    params: {a: u64, b: i8}
    returns: u64
    value: a ** b
    examples:
      - {args: {a: 0, b: 0}, gives: 1}
      - {args: {a: 2, b: 63}, gives: 0x8000000000000000}
      - {args: {a: 3, b: 40}, gives: 12157665459056928801}
      - {args: {a: 2, b: 64}, fails: OVERFLOW}
      - {args: {a: 1, b: -1}, fails: INVALID}

  a_signed_power_fits_i64:
    params: {a: i8, b: u64}
    returns: i64
    value: a ** b
    examples:
      - {args: {a: -2, b: 63}, gives: -0x8000000000000000}
      - {args: {a: 2, b: 63}, fails: OVERFLOW}
      - {args: {a: -1, b: 0xFFFFFFFFFFFFFFFF}, gives: -1}
      - {args: {a: -1, b: 0xFFFFFFFFFFFFFFFE}, gives: 1}

  a_power_binds_as_in_python:
    params: {n: dim}
    returns: i64
    value: -n ** 2 + 2 ** n ** 2
    examples:
      - {args: {n: 3}, gives: 503}
      - {args: {n: unknown}, fails: UNKNOWN}

  gcd_is_never_negative:
    params: {a: i64, b: i64, c: dim}
    returns: u64
    value: gcd(a, b, c)
    examples:
      - {args: {a: -12, b: 18, c: 0}, gives: 6}
      - {args: {a: 0, b: 0, c: 0}, gives: 0}
      - {args: {a: -0x8000000000000000, b: 0, c: 0}, gives: 0x8000000000000000}
      - {args: {a: 1, b: 1, c: unknown}, fails: UNKNOWN}

  bit_reads_twos_complement:
    params: {mask: i32, i: i16}
    returns: bool
    value: bit(mask, i)
    examples:
      - {args: {mask: 5, i: 2}, gives: true}
      - {args: {mask: 5, i: 1}, gives: false}
      - {args: {mask: 5, i: 64}, gives: false}
      - {args: {mask: -2, i: 0}, gives: false}
      - {args: {mask: -2, i: 1000}, gives: true}
      - {args: {mask: 1, i: -1}, fails: OVERFLOW}

  the_top_bit_of_a_u64_is_no_sign:
    params: {mask: u64, i: u64}
    returns: bool
    value: bit(mask, i)
    examples:
      - {args: {mask: 0x8000000000000000, i: 63}, gives: true}
      - {args: {mask: 0x8000000000000000, i: 64}, gives: false}
