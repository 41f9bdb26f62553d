types:
  t0: {transparent: true, fields: {x: u8}}
  t1: {transparent: true, fields: {x: t0}}
  t2: {transparent: true, fields: {x: t1}}
  t3: {transparent: true, fields: {x: t2}}
  t4: {transparent: true, fields: {x: t3}}
  t5: {transparent: true, fields: {x: t4}}
  t6: {transparent: true, fields: {x: t5}}
  t7: {transparent: true, fields: {x: t6}}
  t8: {transparent: true, fields: {x: t7}}
  t9: {transparent: true, fields: {x: t8}}
