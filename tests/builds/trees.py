"""Watching a folder while a build tool works in it."""

import time


def times(folder, pattern="*"):
    return {path: path.stat().st_mtime_ns for path in folder.rglob(pattern) if path.is_file()}


def touched(folder, action, *patterns):
    """The names of the files like `patterns` that `action` makes or writes."""

    def look():
        return {item for pattern in patterns for item in times(folder, pattern).items()}

    before = look()
    action()
    return {path.name for path, _ in look() - before}


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    time.sleep(0.02)  # past the tick of the file system's clock in which the build ended
    path.write_text(text.replace(old, new, 1))
