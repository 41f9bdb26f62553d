prefix: a
---
prefix: b
