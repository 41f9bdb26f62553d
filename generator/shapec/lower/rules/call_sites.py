"""Calls of functions and relations, and of a struct's or union's name to make one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names, storage
from shapec.lower.initializers import Initializers
from shapec.lower.rules import branches, coerce, integers, places, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Scope
from shapec.lower.rules.compiler import FALSE_RULE, Callee, Compiler, Env
from shapec.lower.rules.conditions import both, guarded, is_status, negate
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.loops import Flag
from shapec.lower.rules.operands import Int, Operand, Ref, Seq, Truth, local, only_if, truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.lower.traversal import is_large
from shapec.lower.wrap import flat
from shapec.model import exprs
from shapec.model.types import BOOL, CSTRING, DIM, VOID, Compound, Field, Item, Struct, Text, Union


def arguments(cx: Compiler, call: exprs.Call, env: Env) -> tuple[list[c.Expr], Cond]:
    """The receiver and the arguments in C, and what must be known for the call to be made."""
    body = cx.body
    args: list[c.Expr] = []
    needed: list[Cond] = []
    if call.receiver:
        receiver = cx.ref(call.receiver, env)
        args.append(receiver.address)
        needed.append(receiver.known)
    for param, arg in zip(call.function.params.values(), call.args, strict=True):
        if arg is None:
            codes: list[c.Expr] = ["NULL", c.number(0)] if param.container else ["NULL"]
            known: Cond = TRUE
        elif param.optional and isinstance(arg, exprs.Maybe):
            codes, known = _optional_argument(cx, param, arg, env)
        else:
            codes, known = _argument(cx, param, arg, env, None)
        args += codes
        needed.append(known)
    return args, body.simplify(both(*needed))


def _argument(
    cx: Compiler, param: Field, arg: exprs.Expr, env: Env, home: Scope | None
) -> tuple[list[c.Expr], Cond]:
    """With a `home`, any copy that the argument points to is declared there."""
    body = cx.body
    default = _default(body, param, arg)
    value = default or cx.lower(arg, env)
    if isinstance(value, Seq):
        room = None if default or exprs.can_borrow(param, arg) else exprs.room_for(param, arg)
        if value.may_be_packed and room is None:
            room = value.most
        return _list_argument(body, param, value, room, home)
    value = coerce.give(body, value, param.item, param.name, arg.text)
    known, code = coerce.needs(value, param.item), coerce.argument(value, param.item)
    if param.optional and not storage.is_nullable(param.item):
        code = _address(body, param, code, known, home)
    return [code], known


def _list_argument(
    body: Builder, param: Field, seq: Seq, room: int | None, home: Scope | None
) -> tuple[list[c.Expr], Cond]:
    """Borrows the list or, given the `room` for it, makes a copy."""
    ctype = names.item_type(param.item)
    if room:
        items: c.Expr = body.variable(ctype, f"{names.word(param)}_copy", None, home, room)
        elements = coerce.Elements(body, param, items, room)
        seq = branches.escaping(body, param.item.type, lambda: elements.measure(seq))
        if param.item.type is CSTRING:  # C adds no const to an array of arrays by itself
            items = _as_items(param.item, items)
    else:
        items = seq.array[0] if seq.array and room is None else branches.null(ctype)
        elements = coerce.Elements(body, param)
        if param.optional:
            items = _as_items(param.item, c.call("shapec_present_", items))
    coerce.check_length(body, sequences.size_of(seq), seq.known, param.length, param.name)
    known = branches.escaping(body, param.item.type, lambda: elements.give(seq))
    return [items, converted(sequences.size_of(seq), "size_t")], known


def _as_items(item: Item, pointer: c.Expr) -> c.Expr:
    if item.type is CSTRING:  # GCC takes a cast to an array of const for one that drops const
        pointer = c.Cast("uintptr_t", pointer)
    return c.Cast(f"const {names.item_type(item)} *", pointer)


def _optional_argument(
    cx: Compiler, param: Field, arg: exprs.Maybe, env: Env
) -> tuple[list[c.Expr], Cond]:
    body = cx.body
    own = arg.value.target if isinstance(arg.value, exprs.Name) else None
    if isinstance(own, Field) and own.optional and _takes_as_is(param, own, arg):
        return cx.passed[own], TRUE
    home, item = body.placeholder(), param.item
    ctype = names.item_type(item) if param.container else names.value_type(item)
    ctype = "char" if item.type is CSTRING and not param.container else ctype
    kept = [body.variable(f"const {ctype} *", names.word(param), "NULL")]
    if param.container:
        kept.append(body.variable("size_t", f"{names.word(param)}_count", c.number(0)))

    def give() -> Cond:
        codes, known = _argument(cx, param, arg.value, env, home)
        body.when(known, lambda: list(map(body.assign, kept, codes)))
        return known

    return list(kept), _if_present(cx, arg, env, give)


def _takes_as_is(param: Field, own: Field, arg: exprs.Maybe) -> bool:
    """Whether the argument is only a parameter that is described just as this one is."""
    is_plain = isinstance(arg.present, exprs.Has) and arg.present.field is own
    return is_plain and (own.item, own.length) == (param.item, param.length)


def _if_present(cx: Compiler, arg: exprs.Maybe, env: Env, give: Callable[[], Cond]) -> Cond:
    """Gives a value where it is present. Returns what must be known, as `give` does."""
    body = cx.body
    present = cx.truth(arg.present, env)
    undecided = Flag(body, body.placeholder(), "undecided")
    body.when(present.true, lambda: body.when(negate(branches.lasting(body, give)), undecided.set))
    return both(present.known, negate(undecided.is_set))


def _default(body: Builder, param: Field, arg: exprs.Expr) -> Operand | None:
    """An argument that is its parameter's default list or struct."""
    item = param.item
    if not isinstance(arg, exprs.Const) or arg.value is None:
        return None
    if not param.container and not isinstance(item.type, Compound):
        return None
    body.c_only = True
    values, ctype = arg.value if param.container else [arg.value], names.item_type(item)
    codes = tuple([c.Literal(flat(Initializers().item(item, value))) for value in values])
    if not param.container:
        return places.load(body, item, local(body.constant(ctype, param.name, codes[0])))
    array = body.constant(ctype, param.name, c.Braces(codes)) if codes else branches.null(ctype)
    return places.stored(body, item, local(array), integers.literal(len(codes)), TRUE)


def _address(body: Builder, param: Field, code: c.Expr, known: Cond, home: Scope | None) -> c.Expr:
    """Of a copy of a number or a text, which may be read only if it is `known`."""
    item = param.item
    ctype, blank = names.value_type(item), coerce.argument(branches.unknown(item.type), item)
    if home is None:
        return c.address(body.constant(ctype, names.word(param), guarded(known, code, blank)))
    copy = body.variable(ctype, f"{names.word(param)}_value", blank, home)
    body.when(known, lambda: body.assign(copy, code))
    return c.address(copy)


def explain(callee: Callee, args: list[c.Expr], status: str, *causes: str) -> c.Return:
    """Returns the failure of a call that was made without `err`."""
    return c.Return(c.call("SHAPEC_EXPLAIN", "err", status, callee.call(args)), causes)


def call_quietly(body: Builder, callee: Callee, args: list[c.Expr], known: Cond, hint: str) -> str:
    """Makes a call that may fail harmlessly, and so must not write `err`. Names its status."""
    call = callee.call(args, "NULL")
    name = body.variable("shapec_status", hint, call if known is TRUE else "SHAPEC_UNKNOWN")
    if known is not TRUE:
        body.when(known, lambda: body.assign(name, call))
    return name


def call(cx: Compiler, expr: exprs.Call, args: list[c.Expr], known: Cond, hint: str) -> Operand:
    body, function = cx.body, expr.function
    if known is FALSE:
        return branches.unknown(expr.type)
    callee = cx.callee(function)
    hint = hint or names.word(function)
    if function.returns:
        return _function(body, callee, function.returns, args, known, hint)
    if callee.as_bool:
        return _function(body, callee.as_bool, Item(BOOL), args, known, hint)

    status = call_quietly(body, callee, args, known, hint)
    true, false = is_status(status, "OK"), is_status(status, "INVALID")
    if failures := callee.causes - {FALSE_RULE, "UNKNOWN"}:
        failed = both(negate(true), negate(false), negate(is_status(status, "UNKNOWN")))
        body.leave_if(failed, explain(callee, args, status, *failures))
    if known is TRUE and "UNKNOWN" not in callee.causes:
        return truth(true)
    return Truth(true, false, certain=False)


def _function(
    body: Builder, callee: Callee, item: Item, args: list[c.Expr], known: Cond, hint: str
) -> Operand:
    ctype = names.item_type(item)
    # A dim that is left as it was is unknown already.
    may_be_unknown = "UNKNOWN" in callee.causes and (item.type is not DIM or bool(callee.failures))
    # The result starts out set, since compilers cannot always see that a failure leaves it unread.
    if isinstance(item.type, (Struct, Union)) and is_large(item.type):
        name = body.temporary(ctype, hint)  # setting it would cost more than most calls
        body.do("SHAPEC_OUTPUT", c.address(name))
    elif isinstance(item.type, (Struct, Union)):
        name = body.temporary(ctype, hint, item.type)
    elif isinstance(item.type, Text):
        name = body.temporary(ctype, hint)
        body.do("shapec_zero_", c.address(name), c.Unary("sizeof", name))
    else:
        name = body.variable(ctype, hint, coerce.argument(branches.unknown(item.type), item))
    args = [c.address(name), *args]

    if may_be_unknown:
        status = call_quietly(body, callee, args, known, hint + "_status")
        known = is_status(status, "OK")
        failed = both(negate(known), negate(is_status(status, "UNKNOWN")))
        if callee.failures:
            body.leave_if(failed, explain(callee, args, status, *callee.failures))
    elif callee.failures:
        body.when(known, lambda: body.emit(c.Try(callee.call(args), callee.failures)))
    else:
        body.when(known, lambda: body.emit(c.Do(c.Cast("void", callee.call(args, "NULL")))))

    if item.type is DIM:
        return integers.dim(local(name), *callee.span or places.bounds(item))
    if isinstance(item.type, Text):
        return places.load(body, item, local(name), known)
    value = places.load(body, item, local(name))
    if isinstance(value, Int) and not value.enum:
        low, high = callee.span or value.span
        raw = (low, high) if known is TRUE else (min(low, 0), max(high, 0))
        value = value._replace(low=low, high=high, raw=raw)
    return only_if(known, value)


def make(cx: Compiler, expr: exprs.Make, env: Env, hint: str) -> Ref:
    body, type = cx.body, expr.type
    name = body.temporary(names.type_name(type), hint or "made", type)
    made, given = Ref(type, local(name)), dict(expr.args)
    lengths: dict[Field, list[tuple[Int, Cond]]] = {}
    for field in type.fields.values():
        if field.length.count_field and field not in given and field.default is not None:
            default = integers.literal(len(field.default)), TRUE
            lengths.setdefault(field.length.count_field, []).append(default)

    def give(field: Field, arg: exprs.Expr) -> Cond:
        if isinstance(type, Union):
            kind = integers.member(type.kind, type.kind.members[field.name].value)
            body.assign(c.Member(name, "kind"), kind.code)
        if field.item.type is VOID:
            return TRUE
        value = cx.lower(arg, env, names.word(field))
        if isinstance(value, Seq):
            fill = partial(_make_list, body, value, field, made, lengths)
            known = branches.lasting(body, fill) if type.has_view else fill()
        else:
            value = coerce.give(body, value, field.item, field.name, arg.text)
            coerce.store(body, value, field.item, places.field_place(made, field).code)
            known = coerce.needs(value, field.item)
        if names.has_member(field):
            body.assign(c.Member(name, names.has_member(field)), TRUE)
        return known

    needed = [
        _if_present(cx, arg, env, partial(give, field, arg.value))
        if field.optional and isinstance(arg, exprs.Maybe)
        else give(field, arg)
        for field, arg in expr.args
    ]
    known = body.simplify(both(*needed))
    if type.invariants:
        rules = cx.callee(type)
        if rules.failures:
            check = c.Try(rules.call([made.address]), rules.failures)
            body.when(known, lambda: body.emit(check))
    return made._replace(known=known)


def _make_list(
    body: Builder,
    seq: Seq,
    field: Field,
    made: Ref,
    lengths: dict[Field, list[tuple[Int, Cond]]],
) -> Cond:
    length, (items, extent) = field.length, places.list_places(made, field)
    elements = coerce.Elements(
        body, field, items.code, length.capacity.value if length.capacity else 0
    )
    seq = elements.measure(seq)
    size = sequences.size_of(seq)
    coerce.check_length(body, size, seq.known, length, field.name)
    if count := length.count_field:
        counted: Operand = size._replace(known=seq.known)
        counted = coerce.give(
            body, counted, count.item._replace(max=None), count.name, f"len({field.name})"
        )
        coerce.store(body, counted, count.item, places.field_place(made, count).code)
        for wanted, known in lengths.setdefault(count, []):
            differ = both(known, seq.known, holds(body, size, "!=", wanted))
            coerce.refuse(body, differ, "SIZE", field.name, size.code, wanted.code)
        lengths[count].append((size, seq.known))

    def store_extent() -> None:
        if not length.capacity:
            assert seq.array
            start = seq.array[0]
            if seq.may_be_packed:
                coerce.check_aligned(body, field.item, start, TRUE, field.name)
            if field.null_if_absent:
                start = c.Cast(f"const {seq.array[1]} *", c.call("shapec_present_", start))
            if field.item.foreign:
                body.do("SHAPEC_BORROW", items.code, start)
            else:
                body.assign(items.code, start)
        if extent and not length.count_field:
            body.assign(extent.code, converted(size, "size_t"))

    body.when(seq.known, store_extent)
    return elements.give(seq)
