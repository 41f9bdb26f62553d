"""shapec: YAML schemas in, checked C types out."""

__version__ = "0.1.0"
