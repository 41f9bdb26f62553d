"""What a checked schema says. Only `check` builds it, and it holds no C spelling."""
