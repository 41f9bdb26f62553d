imports: [3d.yaml]
