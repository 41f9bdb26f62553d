imports: [a/units.yaml, b/units.yaml]
