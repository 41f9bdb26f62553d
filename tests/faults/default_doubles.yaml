types:
  t0: {fields: {x: {type: u8, default: 0}}}
  t1: {fields: {x: {type: list(t0), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t2: {fields: {x: {type: list(t1), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t3: {fields: {x: {type: list(t2), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t4: {fields: {x: {type: list(t3), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t5: {fields: {x: {type: list(t4), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t6: {fields: {x: {type: list(t5), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
  t7: {fields: {x: {type: list(t6), default: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}}}
