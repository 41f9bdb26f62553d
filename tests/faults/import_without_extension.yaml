imports: [loco_tensor]
