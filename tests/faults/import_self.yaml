imports: [import_self.yaml]
