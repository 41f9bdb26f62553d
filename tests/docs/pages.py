"""Runs the code of a Markdown page, top to bottom, in one folder.

An HTML comment on the line before a fence says what the block is:

    file: PATH      it is written to PATH; `append: PATH` adds it to the end
    excerpt: PATH   its lines occur in this order in PATH, which is in the page's folder, or is
                    generated from a schema there, or is in the repository; `...` skips lines
    body: A.h B.h   statements for a main() that includes those headers, and must succeed
    output          what the program before it prints
    not run: WHY

With no comment, `yaml` is a whole schema; `c` compiles, and runs if it has a main(); `sh` must
succeed; `console` is a session of `$ ` commands and their output, in which `...` matches anything;
and `text` is not checked.
"""

import os
import re
import shlex
from typing import NamedTuple

import support

FENCE = re.compile(
    r"^(?:[ ]*<!-- (?P<kind>[a-z ]+?)(?:: (?P<argument>[^\n]*?))? -->\n+)?"
    r"(?P<fence> *```)(?P<language>\w*)\n(?P<text>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)

# A snippet need not use all that it shows.
LENIENT = ["-Wno-missing-prototypes", "-Wno-unused"]
BODY_HEADERS = ["assert.h", "inttypes.h", "stdio.h", "stdlib.h", "string.h"]


class Block(NamedTuple):
    line: int
    kind: str
    argument: str
    text: str


def blocks(markdown):
    for match in FENCE.finditer(markdown):
        yield Block(
            markdown.count("\n", 0, match.start("fence")) + 1,
            match["kind"] or match["language"],
            match["argument"] or "",
            re.sub(f"(?m)^{match['fence'].rstrip('`')}", "", match["text"]),
        )


def matches(expected, actual):
    def trim(text):
        return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())

    pieces = re.split(r"\s*\.\.\.\s*", trim(expected))
    return re.fullmatch(".*?".join(map(re.escape, pieces)), trim(actual), re.DOTALL)


class Page:
    def __init__(self, scratch):
        self.scratch = scratch
        self.folder = scratch / "page"
        self.folder.mkdir()
        self.printed = None
        launcher = scratch / "bin" / "shapec"
        support.write_files(
            scratch, {launcher: f'#!/bin/sh\nexec {shlex.join(support.SHAPEC)} "$@"'}
        )
        launcher.chmod(0o755)
        self.env = {
            "PATH": f"{launcher.parent}{os.pathsep}{os.environ['PATH']}",
            "GIT_CONFIG_GLOBAL": os.devnull,
            **{
                f"GIT_{role}_{part}": "docs"
                for role in ("AUTHOR", "COMMITTER")
                for part in ("NAME", "EMAIL")
            },
        }

    def run(self, block):
        handler = getattr(self, f"on_{block.kind.replace(' ', '_')}", None)
        assert handler, f"say how to test this `{block.kind}` block: see {__file__}"
        handler(block)

    def on_text(self, block):
        pass

    def on_not_run(self, block):
        assert block.argument, "give the reason"

    def on_file(self, block):
        support.write_files(self.folder, {block.argument: block.text})

    def on_append(self, block):
        path = self.folder / block.argument
        support.write_files(self.folder, {path: path.read_text("utf-8") + block.text})

    def on_yaml(self, block):
        path = self.folder / f"line_{block.line}.yaml"
        support.write_files(self.folder, {path: block.text})
        support.shapec("check", path, check=True)
        path.unlink()

    def on_excerpt(self, block):
        path = self.folder / block.argument
        if not path.exists():
            path = support.ROOT / block.argument
        if not path.exists():
            path = self.generate(block, [path.name.partition(".")[0]]) / path.name
        lines = (line.strip() for line in path.read_text("utf-8").splitlines())
        for line in map(str.strip, block.text.splitlines()):
            assert line in ("", "...") or line in lines, f"{path} lacks, at that point: {line}"

    def on_body(self, block):
        includes = "".join(f'#include "{h}"\n' for h in BODY_HEADERS + block.argument.split())
        self.on_c(block._replace(text=f"{includes}int main(void)\n{{\n{block.text}return 0;\n}}\n"))

    def on_c(self, block):
        out = self.generate(block, re.findall(r'#include "(.+)\.gen\.h"', block.text))
        has_main = re.search(r"\bint main\(", block.text)
        source = block.text if has_main else block.text + "int main(void) { return 0; }\n"
        program = support.compile_c(out, source, flags=[*LENIENT, f"-I{self.folder}"])
        self.printed = support.run(program, cwd=self.folder).stdout

    def on_output(self, block):
        assert matches(block.text, self.printed), f"the program prints:\n{self.printed}"

    def on_sh(self, block):
        support.run("sh", "-ec", block.text, cwd=self.folder, env=self.env)

    def on_console(self, block):
        steps = re.split(r"^\$ ((?:.*\\\n)*.*)\n", block.text, flags=re.MULTILINE)
        assert not steps[0], "a session starts with `$ `"
        for command, shown in zip(steps[1::2], steps[2::2], strict=True):
            result = support.run(
                *("sh", "-c", f"exec 2>&1\n{command}"),
                cwd=self.folder,
                env=self.env,
                check=not shown.strip(),
            )
            assert matches(shown, result.stdout), f"`{command}` prints:\n{result.stdout}"

    def generate(self, block, stems):
        """The C for the page's schemas of these stems, or else for the bundled ones."""
        folder = self.scratch / f"line_{block.line}"
        folder.mkdir()
        schemas = [next(self.folder.rglob(f"{stem}.yaml"), f"{stem}.yaml") for stem in stems]
        return support.generate(folder, schemas) if schemas else folder / "out"
