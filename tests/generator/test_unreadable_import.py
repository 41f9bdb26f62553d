"""An import that is there but cannot be read."""

import errno
import os

from checking import faults_in

from shapec.read import sources


def test_it_is_reported_once_at_the_import_with_the_cause(tmp_path, monkeypatch):
    # Permissions would not stop root, whom CI runs as.
    def open_but_not_locked(path, mode):
        if path.endswith("locked.yaml"):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return open(path, mode)

    monkeypatch.setattr(sources, "open", open_but_not_locked, raising=False)
    text = "doc: Uses it.\nimports: [locked.yaml]\ntypes: {s: {fields: {id: id}}}"
    (fault,) = faults_in(tmp_path, text, locked="types: {id: {type: u8}}")
    assert fault.message == f"cannot read {tmp_path}/locked.yaml: {os.strerror(errno.EACCES)}"
    assert (fault.place.line, fault.place.column) == (2, 11)
