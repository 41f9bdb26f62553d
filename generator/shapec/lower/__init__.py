"""The model as C: names, types, signatures and statements."""
