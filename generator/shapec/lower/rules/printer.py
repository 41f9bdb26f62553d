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


class Printer:
    """Gathers the `names` in the expressions that it prints, which do not include cases' labels."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def code(self, node: c.Expr, loosest: int = _ANY) -> str:
        if isinstance(node, str):
            self.names.add(node)
            return node
        if type(node) is c.Literal:
            return f"({node.text})" if loosest < _PREFIX and node.text[0] in "-(" else node.text
        if type(node) is c.Member:
            base = node.base
            if type(base) is c.Unary and base.op == "*":
                return f"{self.code(base.operand, _PRIMARY)}->{node.name}"
            return f"{self.code(base, _PRIMARY)}.{node.name}"
        if type(node) is c.Call:
            self.names.add(node.name)
            return f"{node.name}({', '.join(map(self.code, node.args))})"
        if type(node) is c.Atom:
            return self.code(node.code, loosest)
        if type(node) is c.Binary:
            binding, left, right = _INFIX[node.op]
            text = f"{self.code(node.left, left)} {node.op} {self.code(node.right, right)}"
        elif type(node) is c.Unary:
            operand = self.code(node.operand, _PRIMARY if node.op == "-" else _PREFIX)
            text, binding = f"{node.op}{' ' * node.op.isalpha()}{operand}", _PREFIX
        elif type(node) is c.Junction:
            if not node.parts:
                return "true" if node.is_and else "false"
            parts = [self.code(part, _COMPARISON) for part in node.parts]
            text, binding = (" && " if node.is_and else " || ").join(parts), _LOGIC
        elif isinstance(node, c.Index):
            return f"{self.code(node.base, _PRIMARY)}[{self.code(node.key)}]"
        elif isinstance(node, c.Cast):
            text, binding = f"({node.type}){self.code(node.operand, _PREFIX)}", _PREFIX
        elif isinstance(node, c.Ternary):
            cond, then = self.code(node.cond, _COMPARISON), self.code(node.then, _COMPARISON)
            text, binding = f"{cond} ? {then} : {self.code(node.otherwise)}", _ANY
        elif isinstance(node, c.Braces):
            return f"{{{', '.join(map(self.code, node.items))}}}"
        else:
            assert_never(node)
        return text if binding <= loosest else f"({text})"

    def lines(self, statements: list[c.Statement]) -> list[str]:
        """Long lines are wrapped later."""
        found: list[str] = []
        previous: type[c.Statement] | None = None
        for statement in statements:
            if previous and _starts_paragraph(type(statement), previous):
                found.append("")
            found += self._statement(statement)
            previous = type(statement)
        return found

    def _statement(self, statement: c.Statement) -> list[str]:
        if isinstance(statement, c.Return):
            return [f"return {self.code(statement.value)};"]
        if isinstance(statement, c.If):
            return self._if(statement)
        match statement:
            case c.Declare():
                return [self._declaration(statement)]
            case c.Assign(target, value, op):
                return [f"{self.code(target)} {op} {self.code(value)};"]
            case c.Do(code):
                return [f"{self.code(code)};"]
            case c.Jump(keyword, label):
                return [f"{keyword} {label};" if label else f"{keyword};"]
            case c.Comment(text):
                return [f"/* {text} */"] if text else []
            case c.Switch(subject, cases):
                inner = [line for case in cases for line in self._case(case, case is cases[-1])]
                return [f"switch ({self.code(subject)}) {{", *inner, "}"]
            case c.Loop(name, type, limit, body):
                head = f"for ({type} {name} = 0; {name} < {self.code(limit, _SUM)}; {name}++)"
                return ["SHAPEC_UNROLL"] * statement.unrolled + block(head, self.lines(body))
            case c.Block(body, labels):
                inner = self.lines(body)
                return [
                    *(["{", *indent(inner), "}"] if _declares(body) else inner),
                    f"{labels[0]}:;",
                ]
            case c.Try():
                raise AssertionError("passes.define expands each Try")
        assert_never(statement)

    def _declaration(self, local: c.Declare) -> str:
        type, name = local.type, local.name
        if local.const:
            type = type + "const" if type[-1] == "*" else "const " + type
            name += "[]" if isinstance(local.value, c.Braces) else ""
        name += f"[{local.size}]" if local.size else ""
        head = "static " * local.static + declare(type, name)
        return f"{head};" if local.value is None else f"{head} = {self.code(local.value)};"

    def _if(self, statement: c.If) -> list[str]:
        head, body = f"if ({self.code(statement.cond)})", self.lines(statement.then)
        arms, rest = [(head, body)], statement.otherwise
        if not rest:
            return block(head, body)
        while len(rest) == 1 and isinstance(rest[0], c.If):
            arms.append((f"else if ({self.code(rest[0].cond)})", self.lines(rest[0].then)))
            rest = rest[0].otherwise
        if rest:
            arms.append(("else", self.lines(rest)))

        if all(len(body) == 1 for _, body in arms):
            return [line for head, body in arms for line in block(head, body)]
        found: list[str] = []
        for head, body in arms:
            found += [f"{'} ' if found else ''}{head} {{", *indent(body)]
        return [*found, "}"]

    def _case(self, case: c.Case, is_default: bool) -> list[str]:
        labels = [f"case {Printer().code(label)}:" for label in case.labels]
        *heads, last = labels + ["default:"] * is_default
        leaves = case.body and isinstance(case.body[-1], (c.Return, c.Jump))
        body = indent(self.lines(case.body if leaves else [*case.body, c.Jump("break")]))
        return [*heads, f"{last} {{", *body, "}"] if _declares(case.body) else [*heads, last, *body]


def _starts_paragraph(kind: type[c.Statement], previous: type[c.Statement]) -> bool:
    if previous is c.Declare or previous is c.Comment:
        return kind is c.Comment
    return kind in (c.Comment, c.Declare, c.Loop) or previous is c.Loop


def _declares(body: list[c.Statement]) -> bool:
    """C++ lets no jump pass a declaration that is still in scope at its label."""
    return c.Declare in map(type, body)
