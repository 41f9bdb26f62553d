"""C statements as a tree, from which work that nothing uses can be dropped before it is printed."""

from __future__ import annotations

from collections.abc import Iterator

from shapec.lower.cfunction import block, identifiers, indent
from shapec.lower.rules.conds import FALSE, Cond, both, negate, spell
from shapec.model.record import Record


class Line(Record):
    """A statement that is kept whatever happens. `causes` are the failures that it may return."""

    text: str
    causes: tuple[str, ...] = ()


class Declare(Record):
    name: str
    declarator: str
    value: str = ""


class Assign(Record):
    """A statement whose only effect is on the local `name`."""

    name: str
    text: str


class If(Record):
    cond: Cond
    then: list[Statement]
    otherwise: list[Statement]


class Loop(Record):
    """Counts `name` up to `limit`.

    One that is worth unrolling has `most`, a constant that its limit cannot pass, and `over`,
    which holds once the counter has reached the limit.
    """

    name: str
    ctype: str
    limit: str
    body: list[Statement]
    most: int = 0
    over: Cond = FALSE


class Block(Record):
    """Statements that were added out of turn. `label` gets a name if a goto leaves them."""

    body: list[Statement]
    label: list[str]


Statement = Line | Declare | Assign | If | Loop | Block


_JUMPS = ("return", "break", "goto")
_MOST_UNROLLED = 30  # statements


def each(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, If):
            yield from each(statement.then)
            yield from each(statement.otherwise)
        elif isinstance(statement, (Loop, Block)):
            yield from each(statement.body)


def causes_of(statements: list[Statement]) -> frozenset[str]:
    return frozenset(
        [x for line in each(statements) if isinstance(line, Line) for x in line.causes]
    )


def _is_bare(statement: Statement) -> bool:
    """Whether it only returns, always or on a condition: most rules are no more than that."""
    if isinstance(statement, If) and len(statement.then) == 1 and not statement.otherwise:
        statement = statement.then[0]
    return isinstance(statement, Line) and statement.text.startswith("return S")


def sweep(statements: list[Statement]) -> list[Statement]:
    """Drops the locals that nothing reads, and the branches and loops that then do nothing."""
    if all(map(_is_bare, statements)):
        return statements
    live: set[int] = set()
    needs: dict[int, list[int]] = {}

    def trace(
        body: list[Statement], visible: dict[str, int], within: list[int], loop: int = 0
    ) -> None:
        for statement in body:
            key = id(statement)
            text = ""
            match statement:
                case Line(text="continue;" | "break;") if loop:
                    needs[loop].append(key)  # it matters only if the loop does
                case Line():
                    text = statement.text
                    live.add(key)
                case Declare():
                    text = statement.value
                    visible[statement.name] = key
                case Assign():
                    text = statement.text
                    needs[visible[statement.name]].append(key)
                case If():
                    text = spell(statement.cond)
                    trace(statement.then, dict(visible), [key], loop)
                    trace(statement.otherwise, dict(visible), [key], loop)
                case Loop():
                    text = statement.limit
                    needs[key] = []
                    trace(statement.body, {**visible, statement.name: key}, [key], key)
                case Block():
                    trace(statement.body, visible, [key], loop)
            needs.setdefault(key, []).extend(within)
            needs[key] += [visible[name] for name in identifiers(text) if name in visible]

    trace(statements, {}, [])
    pending = list(live)
    while pending:
        for key in needs[pending.pop()]:
            if key not in live:
                live.add(key)
                pending.append(key)
    kept = _keep(statements, live)
    if shorter := _without_twin_exit(kept):
        return sweep(shorter)
    _declare_status(kept)
    return kept


def _without_twin_exit(body: list[Statement]) -> list[Statement] | None:
    """Drops a last branch that gives the same result as the rest of the function."""
    branch = body[-3] if len(body) > 2 else None
    if isinstance(branch, If) and branch.then == body[-2:] and not branch.otherwise:
        return body[:-3] + body[-2:]
    return None


def _sets_status(statement: Statement) -> bool:
    return isinstance(statement, Line) and statement.text.startswith("status = ")


def _declare_status(body: list[Statement]) -> None:
    """Declares `status` as late and as deep as its uses allow."""
    users = [n for n, statement in enumerate(body) if any(map(_sets_status, each([statement])))]
    if not users:
        return
    first = body[users[0]]
    if isinstance(first, Line):
        const = "" if users[1:] else "const "
        body[users[0]] = Declare("status", f"{const}shapec_status {first.text[:-1]}")
    elif users[1:]:
        body.insert(users[0], Declare("status", "shapec_status status"))
    elif isinstance(first, If):
        _declare_status(first.then)
        _declare_status(first.otherwise)
    elif isinstance(first, (Loop, Block)):
        _declare_status(first.body)


def _keep(body: list[Statement], live: set[int]) -> list[Statement]:
    kept: list[Statement] = []
    for statement in body:
        if id(statement) not in live:
            continue
        if isinstance(statement, If):
            then, otherwise = _keep(statement.then, live), _keep(statement.otherwise, live)
            kept.append(_tidy(statement.cond, then, otherwise))
        elif isinstance(statement, Loop) or (isinstance(statement, Block) and _is_left(statement)):
            kept.append(statement._replace(body=_keep(statement.body, live)))
        elif isinstance(statement, Block):
            kept += _keep(statement.body, live)
        else:
            kept.append(statement)
    return kept


def _is_left(block: Block) -> bool:
    return any(Line(f"goto {label};") in each(block.body) for label in block.label)


def _tidy(cond: Cond, then: list[Statement], otherwise: list[Statement]) -> If:
    if not then:
        cond, then, otherwise = negate(cond), otherwise, []
    if not otherwise and len(then) == 1 and isinstance(then[0], If) and not then[0].otherwise:
        return If(both(cond, then[0].cond), then[0].then, [])
    return If(cond, then, otherwise)


def lines_of(statements: list[Statement]) -> list[str]:
    lines: list[str] = []
    previous: Statement | None = None
    for statement in statements:
        if previous and _starts_paragraph(statement, previous):
            lines.append("")
        previous = statement
        match statement:
            case Line(text=text) | Assign(text=text):
                lines.append(text)
            case Declare(_, declarator, value):
                lines.append(f"{declarator} = {value};" if value else declarator + ";")
            case If():
                lines += _branches(statement)
            case Loop():
                lines += _loop(statement)
            case Block(body, label):
                # C++ lets no goto pass a declaration that is still in scope at its label.
                inner = lines_of(body)
                declares = any(isinstance(each, Declare) for each in body)
                lines += ["{", *indent(inner), "}"] if declares else inner
                lines.append(f"{label[0]}:;")
    return lines


def _loop(loop: Loop) -> list[str]:
    body, limit, pragma = loop.body, loop.limit, []
    inner = list(each(body)) if loop.most else []
    if 0 < len(inner) <= _MOST_UNROLLED and not any(isinstance(x, Loop) for x in inner):
        if loop.over is not FALSE:
            body, limit = [If(loop.over, [Line("continue;")], []), *body], str(loop.most)
        # GCC warns of a pragma on a loop that it finds can never go round.
        leaves = any(isinstance(x, Line) and x.text.startswith(_JUMPS) for x in inner)
        pragma = [] if leaves and loop.over is FALSE else ["SHAPEC_UNROLL"]
    header = f"for ({loop.ctype} {loop.name} = 0; {loop.name} < {limit}; {loop.name}++)"
    return pragma + block(header, lines_of(body))


def _starts_paragraph(statement: Statement, previous: Statement) -> bool:
    if isinstance(previous, Declare):
        return False
    return isinstance(statement, (Declare, Loop)) or isinstance(previous, Loop)


def _branches(statement: If) -> list[str]:
    arms = [(f"if ({spell(statement.cond)})", lines_of(statement.then))]
    rest = statement.otherwise
    while len(rest) == 1 and isinstance(rest[0], If):
        arms.append((f"else if ({spell(rest[0].cond)})", lines_of(rest[0].then)))
        rest = rest[0].otherwise
    if rest:
        arms.append(("else", lines_of(rest)))

    if all(len(body) == 1 for _, body in arms):
        return [line for head, body in arms for line in block(head, body)]
    lines: list[str] = []
    for head, body in arms:
        lines += [f"{'} ' if lines else ''}{head} {{", *indent(body)]
    return [*lines, "}"]
