"""shapec: YAML schemas in, checked C types out."""

__version__ = "0.2.0"
