"""Users' own templates: what they see of a schema, and how they are found and run."""
