imports: [loco_tensr.yaml]
