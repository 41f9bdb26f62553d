"""Gives the runtime's linker symbols a prefix, so that a program can hold several runtimes.

Each symbol becomes a macro for `SHAPEC_SYMBOL_(name)`. Types and macros are the same in all
copies of the runtime, so a file that includes several reads them once. But each inclusion of a
`shapec.h` points `SHAPEC_SYMBOL_` at its own copy, and so the inline functions of each library
call that library's runtime.
"""

import re

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_DECLARATION = re.compile(
    r"^(?!static|typedef|struct|union|enum)(?:\w+\s+)+\**shapec_\w+(?:[(,][^;{}#=]*)?;",
    re.MULTILINE,
)
_SYMBOL = re.compile(r"\bshapec_\w+(?=\()|\bshapec_\w+(?=(?:, *\s*shapec_\w+)*;)")


def prefixed(name: str, text: str, prefix: str) -> str:
    """The runtime's file `name`, whose text is `text`."""
    declarations = _DECLARATION.findall(_COMMENT.sub("", text))
    symbols = sorted({symbol for line in declarations for symbol in _SYMBOL.findall(line)})
    macros = "".join(f"#define {symbol} SHAPEC_SYMBOL_({symbol})\n" for symbol in symbols)
    if name.endswith(".c"):
        return f"{macros}\n{text}"
    if name == "shapec_bind.h":  # no inline function calls these, so the first copy serves
        own = "".join(f"#define {symbol} {prefix}_{symbol}\n" for symbol in symbols)
        return text.replace("#define SHAPEC_BIND_H\n", f"#define SHAPEC_BIND_H\n\n{own}")

    guard = f"SHAPEC_{prefix}_{name.removesuffix('.h')}_DECLARED_"
    again = "\n".join(declarations)
    select = f"#undef SHAPEC_SYMBOL_\n#define SHAPEC_SYMBOL_(name) {prefix}_##name\n"
    return f"""\
/* This copy's linker symbols start with {prefix}_. */
{select}{macros}
{text}
/* The declarations above may have been read for another copy. These are for a copy that has no
 * prefix, and then for this one. */
#ifndef {guard}
#define {guard}
SHAPEC_BEGIN_DECLS
#undef SHAPEC_SYMBOL_
#define SHAPEC_SYMBOL_(name) name
{again}
{select}{again}
SHAPEC_END_DECLS
#endif
"""
