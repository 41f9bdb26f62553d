"""How the bundled templates are compiled to Python, and where the result is kept."""

# ruff: noqa: N802 - Jinja names a visitor's methods

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator

from shapec import __version__, resources

if TYPE_CHECKING:
    from jinja2.bccache import Bucket
    from jinja2.compiler import Frame


class Cache(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than all the rest of a small run, so it is done once.

    Jinja replaces an entry in one step, and uses it only while its template's text is the same.
    """

    def __init__(self, environment: jinja2.Environment) -> None:
        folder = os.path.join(resources.TEMPLATES, "__pycache__")
        with suppress(OSError):
            os.mkdir(folder)
        compiler = environment.code_generator_class.__name__
        versions = f"{__version__}-{jinja2.__version__}-{sys.implementation.cache_tag}"
        # With no folder, Jinja makes one among this user's temporary files.
        writable = folder if os.access(folder, os.W_OK) else None
        super().__init__(writable, f"shapec-%s.{compiler}-{versions}")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class Direct(CodeGenerator):
    """Compiles attributes, calls and macros to Python's own, which saves a third of rendering.

    It serves templates that read no key as an attribute, and pass every argument by position.
    """

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.kwargs or forward_caller:
            self.fail("a bundled template passes arguments by position", node.lineno)
        self.visit(node.node, frame)
        self.visit(nodes.Tuple(node.args, "load"), frame)

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)

    def macro_def(self, *_: object) -> None:
        self.write("macro")
