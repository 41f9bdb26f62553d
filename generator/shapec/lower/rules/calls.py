"""Calls of functions and relations, and of a struct's name to make one."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from shapec.lower import names, storage
from shapec.lower.rules import forms, giving, integers, lists, places
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import FALSE, TRUE, Cond, both, negate, operand
from shapec.lower.rules.integers import converted, holds, is_status
from shapec.lower.rules.statements import Line
from shapec.lower.rules.values import Int, Operand, Ref, Seq, Truth, only_if, truth
from shapec.model import exprs
from shapec.model.types import BOOL, DIM, Field, Item, Struct, Text, Union

if TYPE_CHECKING:
    from shapec.lower.rules.expressions import Env, Lowering

# Among a function's causes of failure: one of its own rules is false.
FALSE_RULE = "FALSE_RULE"


class Callee(NamedTuple):
    """How to call a function, a relation or a type's invariants without validating again."""

    name: str
    causes: frozenset[str]  # the statuses that it may fail with, and FALSE_RULE
    weight: int  # the lines that inlining it adds
    span: tuple[int, int] | None = None  # of an integer result
    as_bool: Callee | None = None  # for a relation whose INVALID need not mean false

    @property
    def failures(self) -> tuple[str, ...]:
        """Its causes as a caller's, who takes UNKNOWN for a value."""
        return tuple({"INVALID" if x == FALSE_RULE else x for x in self.causes - {"UNKNOWN"}})


def arguments(cx: Lowering, call: exprs.Call, env: Env) -> tuple[list[str], Cond]:
    """The receiver and the arguments in C, and what must be known for the call to be made."""
    body = cx.body
    texts: list[str] = []
    needed: list[Cond] = []
    if call.receiver:
        receiver = cx.ref(call.receiver, env)
        texts.append(receiver.address)
        needed.append(receiver.known)
    for param, arg in zip(call.function.params.values(), call.args, strict=True):
        if arg is None:
            texts.append("NULL")
            continue
        value = cx.default(param, arg) or cx.lower(arg, env)
        if isinstance(value, Seq):
            assert value.array
            giving.check_length(body, lists.size_of(value), value.known, param.length, param.name)
            needed.append(giving.Elements(body, param).give(value))
            texts += [value.array[0], converted(lists.size_of(value), "size_t")]
        else:
            value = giving.give(body, value, param.item, param.name, arg.text)
            needed.append(giving.needs(value, param.item))
            text = giving.argument(value, param.item)
            if param.optional and not isinstance(value, Ref):
                text = _address(body, param, text, needed[-1])
            texts.append(text)
    return texts, body.simplify(both(*needed))


def _address(body: Body, param: Field, value: str, known: Cond) -> str:
    """Of a copy of a number or a text, which may be read only if it is `known`."""
    item = param.item
    if known is not TRUE:
        value = f"{operand(known)} ? {value} : {giving.argument(forms.unknown(item.type), item)}"
    return "&" + body.constant(names.value_type(item), names.word(param), value)


def spell_call(callee: Callee, args: list[str], err: str) -> str:
    return f"{callee.name}({', '.join([*args, err])})"


def explain(callee: Callee, args: list[str], status: str) -> str:
    """Returns the failure of a call that was made without `err`."""
    return f"return SHAPEC_EXPLAIN(err, {status}, {spell_call(callee, args, 'err')});"


def call_quietly(body: Body, callee: Callee, args: list[str], known: Cond, hint: str) -> str:
    """Makes a call that may fail harmlessly, and so must not write `err`. Names its status."""
    text = spell_call(callee, args, "NULL")
    name = body.variable("shapec_status", hint, text if known is TRUE else "SHAPEC_UNKNOWN")
    if known is not TRUE:
        body.when(known, lambda: body.emit(Line(f"{name} = {text};")))
    return name


def call(cx: Lowering, expr: exprs.Call, args: list[str], known: Cond, hint: str) -> Operand:
    body, function = cx.body, expr.function
    if known is FALSE:
        return forms.unknown(expr.type)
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
        body.when(failed, lambda: body.leave(explain(callee, args, status), *failures))
    if known is TRUE and "UNKNOWN" not in callee.causes:
        return truth(true)
    return Truth(true, false, certain=False)


def _function(
    body: Body, callee: Callee, item: Item, args: list[str], known: Cond, hint: str
) -> Operand:
    ctype = names.item_type(item)
    may_be_unknown = "UNKNOWN" in callee.causes
    # The result starts out set, since compilers cannot always see that a failure leaves it unread.
    if isinstance(item.type, (Struct, Union)):
        name = body.temporary(ctype, hint, names.init_macro(item.type))
    elif isinstance(item.type, Text):
        name = body.temporary(ctype, hint)
        body.emit(Line(f"shapec_zero_(&{name}, sizeof {name});"))
    else:
        name = body.variable(ctype, hint, giving.argument(forms.unknown(item.type), item))
    args = ["&" + name, *args]

    if may_be_unknown:
        status = call_quietly(body, callee, args, known, hint + "_status")
        known = is_status(status, "OK")
        failed = both(negate(known), negate(is_status(status, "UNKNOWN")))
        body.when(failed, lambda: body.leave(explain(callee, args, status), *callee.failures))
    elif callee.failures:
        body.when(known, lambda: body.pass_on(spell_call(callee, args, "err"), *callee.failures))
    else:
        body.when(known, lambda: body.emit(Line(f"(void){spell_call(callee, args, 'NULL')};")))

    if item.type is DIM:
        return integers.dim(name, *callee.span or places.bounds(item))
    if isinstance(item.type, Text):
        return places.load(body, item, name, known)
    value = places.load(body, item, name)
    if isinstance(value, Int) and not value.enum:
        low, high = callee.span or value.span
        raw = (low, high) if known is TRUE else (min(low, 0), max(high, 0))
        value = value._replace(low=low, high=high, raw=raw)
    return only_if(known, value)


def make(cx: Lowering, expr: exprs.Make, env: Env, hint: str) -> Ref:
    body, type = cx.body, expr.type
    name = body.temporary(names.type_name(type), hint or "made", names.init_macro(type))
    given = dict(expr.args)
    lengths: dict[Field, list[tuple[Int, Cond]]] = {}
    for field in type.fields.values():
        if field.length.count_field and field not in given and field.default is not None:
            default = integers.literal(len(field.default)), TRUE
            lengths.setdefault(field.length.count_field, []).append(default)

    needed = []
    for field, arg in expr.args:
        value = cx.lower(arg, env, names.word(field))
        if isinstance(value, Seq):
            needed.append(_make_list(body, value, field, name + ".", lengths))
        else:
            value = giving.give(body, value, field.item, field.name, arg.text)
            giving.store(body, value, field.item, storage.path_of(field, name + "."))
            needed.append(giving.needs(value, field.item))
        if field.optional:
            body.write(f"{name}.{names.has_member(field)}", "true")

    known = body.simplify(both(*needed))
    if type.invariants:
        rules = cx.callee(type)
        if rules.failures:
            check = spell_call(rules, ["&" + name], "err")
            body.when(known, lambda: body.pass_on(check, *rules.failures))
    return Ref(type, name, pointer=False, known=known)


def _make_list(
    body: Body,
    seq: Seq,
    field: Field,
    base: str,
    lengths: dict[Field, list[tuple[Int, Cond]]],
) -> Cond:
    length, span = field.length, storage.span(field, base)
    elements = giving.Elements(body, field, span.items if length.capacity else "")
    seq = elements.measure(seq)
    size = lists.size_of(seq)
    giving.check_length(body, size, seq.known, length, field.name)
    if count := length.count_field:
        counted: Operand = size._replace(known=seq.known)
        counted = giving.give(
            body, counted, count.item._replace(max=None), count.name, f"len({field.name})"
        )
        giving.store(body, counted, count.item, storage.path_of(count, base))
        for wanted, known in lengths.setdefault(count, []):
            differ = both(known, seq.known, holds(body, size, "!=", wanted))
            giving.refuse(body, differ, "SIZE", field.name, f"{size.text}, {wanted.text}")
        lengths[count].append((size, seq.known))

    def store_extent() -> None:
        if not length.capacity:
            assert seq.array
            body.write(span.items, seq.array[0])
        if not storage.is_plain_array(field):
            body.write(span.count, converted(size, "size_t"))

    body.when(seq.known, store_extent)
    return elements.give(seq)
