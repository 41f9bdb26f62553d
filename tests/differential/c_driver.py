"""Writes the C programs that feed values to a schema's generated functions.

The schema's names must be ones that C keeps as they are.
"""

import re

from shapec.model import types as t
from strategies import BUILTINS

_C_TYPES = {"f32": "float", "f64": "double", "bool": "bool", "dim": "shapec_dim"}
_C_TYPES |= {"string": "shapec_str", "bytes": "shapec_bytes"}
_C_TYPES |= {"usize": "size_t", "cstring": "shapec_cstring", "pointer": "shapec_pointer"}


def c_type(kind):
    if isinstance(kind, t.Integer) and kind is not t.USIZE:
        return f"{'' if kind.signed else 'u'}int{kind.bits}_t"
    return (
        _C_TYPES[kind.name] if isinstance(kind, t.Builtin) else f"{kind.schema.prefix}_{kind.name}"
    )


def _element_type(item):
    return c_type(item.alias if item.alias and item.length.capacity else item.type)


def _read_item(item, place):
    kind = item.type
    if item.pointer:
        name = c_type(kind)
        made = f"read_{name}(block(1, sizeof({name})))"
        return f"{place} = hostile && nesting >= MAX_NESTING ? NULL : {made};"
    if kind is t.CSTRING and item.length.capacity:
        return f"inline_cstring({place}, {item.length.capacity.value});"
    if kind is t.CSTRING:
        return f"{place} = view_cstring();"
    if kind is t.POINTER:
        return f"{place} = (void *)(uintptr_t)number(2);"
    if isinstance(kind, t.Text) and item.length.capacity:
        return f"inline_text({place}.data, &{place}.size, {item.length.capacity.value});"
    if isinstance(kind, t.Text):
        return f"{place}.data = view_text(&{place}.size);"
    if isinstance(kind, t.Compound):
        return f"read_{c_type(kind)}(&{place});"
    if isinstance(kind, t.Float) or kind is t.BOOL:
        reader = "truth" if kind is t.BOOL else "single" if kind is t.F32 else "real"
        return f"{place} = ({c_type(kind)}){reader}();"
    return "" if kind is t.VOID else f"{place} = ({c_type(kind)})number(4);"


def _read_view(element_type, count):
    """Declares `items`, which the caller must use before its block ends."""
    return (
        f"{count} = view_length(); {element_type} *items = block({count}, sizeof *items);"
        f" for (size_t i = 0; i < {count}; i++) read_{element_type}(&items[i]);"
    )


def _read_field(owner, field, place):
    length = field.length
    if field.container is None:
        return _read_item(field.item, place)
    name = _entry_type(owner, field) if field.container == "map" else _element_type(field.item)
    if field.storage == "counted_view":
        count = f"v->{length.count_field.name}"
        return (
            f"{{ size_t count;"
            f" {name} *items = counted_view(&count, (uint64_t){count}, sizeof *items);"
            f" for (size_t i = 0; i < count; i++) read_{name}(&items[i]);"
            f" {place} = shapec_unconst_(items); }}"
        )
    if not length.capacity:
        return f"{{ {_read_view(name, f'{place}.count')} {place}.items = (void *)items; }}"
    capacity, start = length.capacity.value, ""
    if length.size or length.count_field:
        count = capacity if length.size else f"(uint64_t)v->{length.count_field.name}"
    else:
        count, place = f"{place}.count", f"{place}.items"
        start = f"{count} = (size_t)number({capacity + 1}); "
    each = f"read_{name}((void *)&{place}[i]);"  # a header may hold a cstring as a plain `char *`
    loop = f"for (size_t i = 0; i < to_fill({count}, {capacity}); i++) {each}"
    return f"{{ {start}{loop} }}"


def _entry_type(owner, field):
    return f"{c_type(owner)}_{field.name}_entry"


def _read_compound(kind):
    if isinstance(kind, t.Union):
        lines = [f"v->kind = ({c_type(kind)}_kind)number({len(kind.fields)});"]
        for number, (name, field) in enumerate(kind.fields.items()):
            lines.append(
                f"if (v->kind == {number}) {{ {_read_field(kind, field, f'v->as.{name}')} }}"
            )
    else:
        lines = []
        for field in sorted(kind.fields.values(), key=lambda field: not field.counted):
            line = _read_field(kind, field, f"v->{field.name}")
            has = f"v->has_{field.name}"
            if field.null_if_absent:
                lines.append(f"v->{field.name} = NULL; if (truth()) {{ {line} }}")
                continue
            lines.append(
                f"{has} = truth(); if ({has} || hostile) {{ {line} }}" if field.optional else line
            )
    return "\n    ".join(["nesting++;", *lines, "nesting--;"])


def readers(schema):
    """`T *read_T(T *v)` for each C type."""
    bodies = {c_type(kind): _read_item(t.Item(kind), "(*v)") for kind in BUILTINS.values()}
    for kind in schema.types.values():
        if not isinstance(kind, t.Compound):
            item = kind.item if isinstance(kind, t.Alias) else t.Item(kind)
            bodies[c_type(kind)] = _read_item(item, "(*v)")
            continue
        bodies[c_type(kind)] = _read_compound(kind)
        if isinstance(kind, t.Union):
            bodies[f"{c_type(kind)}_kind"] = f"*v = ({c_type(kind)}_kind)number(4);"
        for field in kind.fields.values():
            if field.container == "map":
                key = _read_item(t.Item(t.STRING), "v->key")
                bodies[_entry_type(kind, field)] = f"{key} {_read_item(field.item, 'v->value')}"
    heads = {name: f"static {name} *read_{name}({name} *v)" for name in bodies}
    text = f'#include "{schema.stem}.gen.h"\n#include "driver.h"\n'
    text += "".join(f"{head};\n" for head in heads.values())
    return text + "".join(
        f"{heads[n]} {{\n    {body}\n    return v;\n}}\n" for n, body in bodies.items()
    )


def _program(schema, cases, main):
    text = readers(schema)
    text += "".join(f"static void case{i}(void) {{\n{body}\n}}\n" for i, body in enumerate(cases))
    table = ", ".join(f"case{i}" for i in range(len(cases)))
    text += f"static void (*const cases[])(void) = {{{table}}};\n"
    return text + f"int main(void) {{ return {main}; }}\n"


def _fresh(name):
    return f"read_{name}(block(1, sizeof({name})))"


def replaying_program(schema, targets):
    """Each target is a function, a relation, or a type to validate. Each run prints one line."""
    cases = [_validation(x) if isinstance(x, t.Compound) else _call(x) for x in targets]
    return _program(schema, cases, "replay(cases)")


def _validation(kind):
    name = c_type(kind)
    return f"shapec_error err; report({name}_validate({_fresh(name)}, &err), &err);"


def _call(function):
    owner = function.owner
    inputs = {"v": t.Item(owner)} if owner else {}
    lines = [f"const {c_type(owner)} *v = {_fresh(c_type(owner))};"] if owner else []
    args = list(inputs)
    for name, param in function.params.items():
        kind = param.item.type
        if param.container:
            element = _element_type(param.item)
            view = _read_view(element, f"{name}_n")
            # Before C23, a pointer to a const array takes only a plain `void *` without a warning.
            given = f"(void *)(uintptr_t){'shapec_present_' * param.optional}(items)"
            lines.append(f"size_t {name}_n = 0; const {element} *{name} = NULL;")
            lines.append(f"{'if (truth())' * param.optional} {{ {view} {name} = {given}; }}")
            args += [name, f"{name}_n"]
        else:
            absent = "!truth() ? NULL : " * param.optional
            lines.append(f"const {c_type(kind)} *{name} = {absent}{_fresh(c_type(kind))};")
            if param.optional and kind is t.CSTRING:
                args.append(f"{name} ? *{name} : NULL")
            else:
                args.append(name if isinstance(kind, t.Compound) or param.optional else f"*{name}")
            inputs |= {} if param.optional else {name: param.item}
    prefix = c_type(owner) if owner else function.schema.prefix
    if function.returns is None:
        listed = ", ".join(args)
        lines += [
            f"const shapec_status status = {prefix}_check_{function.name}({listed}, &err);",
            f'require({prefix}_is_{function.name}({listed}) == !status, "is_ and check_ differ");',
        ]
    else:
        lines += _result(f"{prefix}_{function.name}", function.returns.type, args, inputs)
    return "\n".join(["shapec_error err;", *lines, "report(status, &err);"])


def _result(callee, kind, args, inputs):
    name = c_type(kind)
    listed = "".join(f"{arg}, " for arg in args)
    lines = [
        f"{name} *out = block(1, sizeof *out), *before = copy_of(out, sizeof *out);",
        f"const shapec_status status = {callee}(out, {listed}&err);",
        'require(!status || !memcmp(out, before, sizeof *out), "a failed call wrote its output");',
        f'require({callee}(before, {listed}NULL) == status, "the status depends on err");',
    ]
    if not isinstance(kind, t.Compound):
        show = (
            f"print_real({'shapec_f32_to_f64(*out)' if kind is t.F32 else '*out'})"
            if isinstance(kind, t.Float)
            else "print_integer((uint64_t)*out)"
        )
        return [*lines, f"if (!status) {show};"]
    for arg in (arg for arg, item in inputs.items() if item.type is kind):
        aliased = "".join(f"{'before' if other == arg else other}, " for other in args)
        lines += [
            f"before = copy_of({arg}, sizeof *out);",
            f'require({callee}(before, {aliased}NULL) == status, "aliasing changes the status");',
            f'require(status || {name}_equal(before, out), "aliasing changes the result");',
        ]
    return [
        *lines,
        f'if (!status) {{ require(!{name}_validate(out, NULL), "the result is not valid");',
        f'    (void){name}_to_yaml(out, text, sizeof text); (void)printf("%s", text); }}',
    ]


def hostile_program(schema, header, rounds):
    """Calls every function that `header` declares. Gives the program, and the functions' names."""
    code = re.sub(r"(?s)/\*.*?\*/|#(?:\\\n|[^\n])*", "", header)
    declared = re.findall(rf"(\w+ \*?)({schema.prefix}_\w+)\(([^()]*)\);", code)
    cases = [_attack(result, name, params) for result, name, params in declared]
    main = f"attack(cases, {len(cases)}, {rounds})"
    return _program(schema, cases, main), [name for _, name, _ in declared]


def _attack(result, callee, params):
    params = re.sub(r"const char \*(?!text, size_t)", "shapec_cstring ", params)
    params = re.sub(r"(?<!const )void \*", "shapec_pointer ", params)
    params = re.findall(r"(const )?(\w+) (\*?)(\w+)", params)
    lines, args = ["shapec_arena arena = shapec_arena_heap();"], []
    while params:
        const, name, star, _ = params.pop(0)
        arg = f"a{len(args)}"
        is_list = star and params and params[0][1:3] == ("size_t", "") and params[0][3] != "i"
        is_list = is_list and (params[0][3].endswith("count") or name == "char")
        if name in ("shapec_arena", "shapec_error"):
            args.append("&arena" if name == "shapec_arena" else "block(1, sizeof(shapec_error))")
        elif is_list and name == "char":
            source = "view_text(&size)" if const else "block(size = (size_t)random_below(40), 1)"
            lines.append(f"size_t size; char *{arg} = {source};")
            args += [arg, "size"]
        elif is_list:
            view = _read_view(name, f"{arg}_n")
            lines.append(f"size_t {arg}_n; void *{arg}; {{ {view} {arg} = items; }}")
            args += [arg, f"{arg}_n"]
        else:
            lines.append(f"{name} *{arg} = {_fresh(name)};")
            args.append(arg if star else f"*{arg}")
        if is_list:
            params.pop(0)
    call = f"{callee}({', '.join(args)})"
    if result == "shapec_status " and args[0] == "a0":
        lines += [
            "const void *before = copy_of(a0, sizeof *a0);",
            f'require(!{call} || !memcmp(a0, before, sizeof *a0), "{callee} failed, but wrote");',
        ]
    else:
        lines.append(f"(void){call};")
    return "\n".join([*lines, "shapec_arena_free(&arena);"])
