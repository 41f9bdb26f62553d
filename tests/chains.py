"""Schemas made of long chains."""


def chain(section, count, first, link):
    """A section whose entries each use the one before, written last to first."""
    lines = [f"  n{i}: {link.replace('PREVIOUS', f'n{i - 1}')}\n" for i in range(1, count)]
    return f"{section}:\n{''.join(reversed(lines))}  n0: {first}\n"
