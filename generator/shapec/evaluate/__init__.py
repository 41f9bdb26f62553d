"""Values of schema types, and the rules and functions that run on them."""
