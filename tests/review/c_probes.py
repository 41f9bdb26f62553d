"""Asks the compiler what differs between the C of two versions of many schemas."""

import re

from mutations import parsed
from witnesses import compounds, keeps

import support
from shapec.lower import names
from shapec.model.types import VOID, Enum, Struct
from strategies import model_of

_GCC = ["gcc", "-std=c11", "-Werror", "-DAPI=", f"-I{support.RUNTIME}"]
_PRELUDE = """#include <stdio.h>
#define QUOTED(...) #__VA_ARGS__
#define EXPANDED(...) QUOTED(__VA_ARGS__)
static char text[1 << 20];
"""
_ELEMENTS = {"fixed_array": "[0]", "counted_array": "[0]", "map": ".items[0].value"}
_ELEMENTS |= {"counted_view": "[0]", "inline_list": ".items[0]", "list_view": ".items[0]"}


class Side:
    """The generated C of one version of each schema. A schema's name is its prefix too."""

    def __init__(self, folder, texts):
        self.out = support.generate(folder, {f"{name}.yaml": text for name, text in texts.items()})
        self.schemas = {name: model_of(text, name) for name, text in texts.items()}
        self.includes = "".join(f'#include "{name}.gen.h"\n' for name in texts)
        self.layout, self.starts = self._measured()

    def _measured(self):
        """Each fact of the layout, and each T_INIT and constant, by schema, type and key."""
        lines = []
        for name, schema in self.schemas.items():
            for kind, key, number in _layout_facts(schema):
                lines.append(f'printf("layout {name} {kind} {key} %lld\\n", (long long){number});')
            for constant in schema.constants.values():
                start, macro = f"start {name} {constant.name} value", names.constant(constant)
                lines.append(f'printf("{start} %s\\n", EXPANDED({macro}));')
            for kind in compounds(schema):
                c_type = names.type_name(kind)
                lines.append(
                    f"{{ static const {c_type} v = {names.init_macro(kind)};\n"
                    f"{names.method(kind, 'to_yaml')}(&v, text, sizeof text);\n"
                    f'printf("start {name} {kind.name} init %s\\n", text); }}'
                )
        sources = self.includes + self.includes.replace(".gen.h", ".gen.c")
        body = "\n".join(lines)
        main = f"{_PRELUDE}{sources}int main(void) {{{body}}}"
        (self.out / "probe.c").write_text(main)
        library = support.runtime_library(support.CC, ())
        support.run(*_GCC, "probe.c", library, "-lyaml", "-o", "probe", cwd=self.out)
        facts = {"layout": {}, "start": {}}
        for line in support.run(self.out / "probe").stdout.split("\n")[:-1]:
            topic, name, kind, key, value = line.split(" ", 4)
            facts[topic][name, kind, key] = value
        return facts["layout"], facts["start"]


def _members(kind):
    for field in kind.fields.values():
        if field.item.type is not VOID:
            yield field, ("" if isinstance(kind, Struct) else "as.") + names.member(field)


def _layout_facts(schema):
    for kind in schema.types.values():
        enum = kind if isinstance(kind, Enum) else getattr(kind, "kind", None)
        for member in enum.members.values() if enum else ():
            yield kind.name, f"={member.name}", names.enumerator(enum, member)
        if enum:
            yield kind.name, "width", f"sizeof({names.type_name(enum)})"
    for kind in compounds(schema):
        c_type = names.type_name(kind)
        yield kind.name, "size", f"sizeof({c_type})"
        for field, path in _members(kind):
            yield kind.name, f"@{field.name}", f"offsetof({c_type}, {path})"
            yield kind.name, f"#{field.name}", f"sizeof((({c_type} *)0)->{path})"


def moved(old, new):
    """The schemas and types in which a size, an offset or a number is different."""
    return {key[:2] for key, fact in old.layout.items() if new.layout.get(key, fact) != fact}


def restarted(old, new):
    """The schemas and types whose T_INIT is different, and the constants that are."""
    return {
        key[:2]
        for key, text in old.starts.items()
        if new.starts.get(key, text) != text and not _keeps_text(text, new.starts[key])
    }


def _keeps_text(old, new):
    return keeps(parsed(old), parsed(new))


def refused(old, new):
    """The schemas for which a use of every public name no longer compiles."""
    support.need_tools("gcc")
    members = [
        f"void member_{name}_{number}(__typeof__({member}) *);\n"
        for name, schema in old.schemas.items()
        for number, member in enumerate(_member_expressions(schema))
    ]
    (old.out / "all.c").write_text(old.includes + "".join(members))
    listing = ["-fsyntax-only", "-aux-info", "prototypes", "all.c"]
    support.run(*_GCC, *listing, cwd=old.out, env={"CCACHE_DISABLE": 1})  # which would lose it
    prototypes = (old.out / "prototypes").read_text()
    source = support.run(*_GCC, "-E", "-P", "-dD", "all.c", cwd=old.out).stdout
    source = re.sub(r'"(\\.|[^"\\\n])*"', "", source)
    users = "".join(
        f'#line 1 "{name}.use"\n{_user(name, schema, prototypes, source)}'
        for name, schema in old.schemas.items()
    )
    for side in (old, new):
        (side.out / "user.c").write_text(side.includes + users)
    support.run(*_GCC, "-fsyntax-only", "user.c", cwd=old.out)
    errors = support.run(*_GCC, "-fsyntax-only", "user.c", cwd=new.out, check=False).stderr
    return dict(re.findall(r"^(\w+)\.use:\d+:\d+: error: (.*)", errors, re.MULTILINE))


def _member_expressions(schema):
    for kind in compounds(schema):
        for field, path in _members(kind):
            member = f"(({names.type_name(kind)} *)0)->{path}"
            yield from [member] * (field.storage not in ("fixed_array", "counted_array"))
            yield from [member + _ELEMENTS[field.storage]] if field.container else []
            if names.has_member(field) and field.optional:
                yield f"(({names.type_name(kind)} *)0)->{names.has_member(field)}"


def _user(name, schema, prototypes, source):
    """C that needs each name of a schema, each function's signature and each member's type."""
    public = rf"(?:{name}|{name.upper()})_\w*[A-Za-z0-9]\b"
    macros = set(re.findall(rf"#define ({public})", source))
    lines = [f"#ifndef {macro}\n#error {macro}\n#endif" for macro in sorted(macros)]
    others = set(re.findall(rf"\b{public}", source)) - macros
    lines += [f"__typeof__({other}) *use_{other};" for other in sorted(others)]
    tags = set(re.findall(rf"\b(?:enum|struct) {public}", source))
    lines += [f'_Static_assert(sizeof({tag}), "a tag");' for tag in sorted(tags)]
    pattern = rf"\b{name}\.gen\.h:.*\*/ \w+ (.*?)\b({public}) (\(.*?\));"
    for result, function, params in sorted(set(re.findall(pattern, prototypes))):
        lines.append(f"{result} (*call{len(lines)}_{function}){params} = {function};")
    views = [other for other in sorted(others) if other.endswith("_list")]
    views = [view for view in views if view.removeprefix(f"{name}_") not in schema.types]
    lines += [f"char use_{view}_count[sizeof(({view} *)0)->count];" for view in views]
    for number, member in enumerate(_member_expressions(schema)):
        type = re.search(rf" member_{name}_{number} \((.*)\);", prototypes)[1]
        test = f"sizeof({member})" if "{" in type else f"_Generic(&{member}, {type}: 1, default: 0)"
        lines.append(f'_Static_assert({test}, "{member}");')
    return "\n".join(lines) + "\n"
