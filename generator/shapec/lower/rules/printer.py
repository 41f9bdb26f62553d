"""Prints the tree as C, with parentheses where C or a compiler's warnings need them."""

from __future__ import annotations

from shapec.exhaustive import assert_never
from shapec.lower.cfunction import block, declare, indent
from shapec.lower.rules import tree as c

# How loosely an expression binds.
_PRIMARY, _PREFIX, _PRODUCT, _SUM, _BITS, _COMPARISON, _LOGIC, _ANY = range(8)

# For each operator: how it binds, and how loosely its left and right operands may.
_INFIX = {
    **dict.fromkeys(("*", "/", "%"), (_PRODUCT, _PRODUCT, _PREFIX)),
    **dict.fromkeys(("+", "-"), (_SUM, _SUM, _PRODUCT)),
    **dict.fromkeys(("&", "|", "^", "<<", ">>"), (_BITS, _PREFIX, _PREFIX)),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), (_COMPARISON, _SUM, _SUM)),
}


def expression(code: c.Expr, loosest: int = _ANY) -> str:
    if isinstance(code, str):
        return code
    if isinstance(code, c.Literal):
        text, binding = code.text, _PREFIX if code.text[0] in "-(" else _PRIMARY
    elif isinstance(code, c.Call):
        return f"{code.name}({', '.join(map(expression, code.args))})"
    elif isinstance(code, c.Member):
        if isinstance(code.base, c.Unary) and code.base.op == "*":
            return f"{expression(code.base.operand, _PRIMARY)}->{code.name}"
        return f"{expression(code.base, _PRIMARY)}.{code.name}"
    elif isinstance(code, c.Atom):
        return expression(code.code, loosest)
    elif isinstance(code, c.Binary):
        binding, left, right = _INFIX[code.op]
        text = f"{expression(code.left, left)} {code.op} {expression(code.right, right)}"
    elif isinstance(code, c.Index):
        return f"{expression(code.base, _PRIMARY)}[{expression(code.key)}]"
    elif isinstance(code, c.Unary):
        operand = expression(code.operand, _PRIMARY if code.op == "-" else _PREFIX)
        text, binding = f"{code.op}{' ' * code.op.isalpha()}{operand}", _PREFIX
    elif isinstance(code, c.Cast):
        text, binding = f"({code.type}){expression(code.operand, _PREFIX)}", _PREFIX
    elif isinstance(code, c.Junction):
        if not code.parts:
            return "true" if code.is_and else "false"
        parts = [expression(part, _COMPARISON) for part in code.parts]
        text, binding = (" && " if code.is_and else " || ").join(parts), _LOGIC
    elif isinstance(code, c.Ternary):
        cond, then = expression(code.cond, _COMPARISON), expression(code.then, _COMPARISON)
        text, binding = f"{cond} ? {then} : {expression(code.otherwise)}", _ANY
    elif isinstance(code, c.Braces):
        return f"{{{', '.join(map(expression, code.items))}}}"
    else:
        assert_never(code)
    return text if binding <= loosest else f"({text})"


def lines(statements: list[c.Statement]) -> list[str]:
    """Long lines are wrapped later."""
    found: list[str] = []
    previous: c.Statement | None = None
    for statement in statements:
        if previous and _starts_paragraph(statement, previous):
            found.append("")
        found += _statement(statement)
        previous = statement
    return found


def _starts_paragraph(statement: c.Statement, previous: c.Statement) -> bool:
    if isinstance(statement, c.Comment):
        return True
    if isinstance(previous, (c.Declare, c.Comment)):
        return False
    return isinstance(statement, (c.Declare, c.Loop)) or isinstance(previous, c.Loop)


def _statement(statement: c.Statement) -> list[str]:
    match statement:
        case c.Return(value):
            return [f"return {expression(value)};"]
        case c.If():
            return _if(statement)
        case c.Declare():
            return [_declaration(statement)]
        case c.Assign(target, value, op):
            return [f"{expression(target)} {op} {expression(value)};"]
        case c.Do(code):
            return [f"{expression(code)};"]
        case c.Jump(keyword, label):
            return [f"{keyword} {label};" if label else f"{keyword};"]
        case c.Comment(text):
            return [f"/* {text} */"] if text else []
        case c.Switch(subject, cases):
            inner = [line for case in cases for line in _case(case, case is cases[-1])]
            return [f"switch ({expression(subject)}) {{", *inner, "}"]
        case c.Loop(name, type, limit, body):
            head = f"for ({type} {name} = 0; {name} < {expression(limit, _SUM)}; {name}++)"
            return ["SHAPEC_UNROLL"] * statement.unrolled + block(head, lines(body))
        case c.Block(body, labels):
            inner = ["{", *indent(lines(body)), "}"] if _declares(body) else lines(body)
            return [*inner, f"{labels[0]}:;"]
        case c.Try():
            raise AssertionError("passes.define expands each Try")
    assert_never(statement)


def _declares(body: list[c.Statement]) -> bool:
    """C++ lets no jump pass a declaration that is still in scope at its label."""
    return any(isinstance(statement, c.Declare) for statement in body)


def _declaration(local: c.Declare) -> str:
    type, name = local.type, local.name
    if local.const:
        type = type + "const" if type[-1] == "*" else "const " + type
        name += "[]" if isinstance(local.value, c.Braces) else ""
    name += f"[{local.size}]" if local.size else ""
    head = "static " * local.static + declare(type, name)
    return f"{head};" if local.value is None else f"{head} = {expression(local.value)};"


def _if(statement: c.If) -> list[str]:
    arms = [(f"if ({expression(statement.cond)})", lines(statement.then))]
    rest = statement.otherwise
    while len(rest) == 1 and isinstance(rest[0], c.If):
        arms.append((f"else if ({expression(rest[0].cond)})", lines(rest[0].then)))
        rest = rest[0].otherwise
    if rest:
        arms.append(("else", lines(rest)))

    if all(len(body) == 1 for _, body in arms):
        return [line for head, body in arms for line in block(head, body)]
    found: list[str] = []
    for head, body in arms:
        found += [f"{'} ' if found else ''}{head} {{", *indent(body)]
    return [*found, "}"]


def _case(case: c.Case, is_default: bool) -> list[str]:
    *heads, last = [f"case {expression(label)}:" for label in case.labels] + [
        "default:"
    ] * is_default
    leaves = case.body and isinstance(case.body[-1], (c.Return, c.Jump))
    body = indent(lines(case.body if leaves else [*case.body, c.Jump("break")]))
    return [*heads, f"{last} {{", *body, "}"] if _declares(case.body) else [*heads, last, *body]
