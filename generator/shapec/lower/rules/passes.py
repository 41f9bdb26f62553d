"""The passes over a function's tree between building it and printing it."""

from __future__ import annotations

from shapec.lower.cfunction import CFunction
from shapec.lower.rules import tree as c
from shapec.lower.rules.conditions import both, flag, negate
from shapec.lower.rules.printer import Printer
from shapec.lower.rules.tree import FALSE, Cond, Statement

_MOST_UNROLLED = 30  # statements
_MOST_IN_SMALL = 14  # statements of a function whose bounded loops are all worth unrolling
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def define(
    returns: str, name: str, params: dict[str, str], statements: list[Statement]
) -> CFunction:
    """Prints a private inline function, whose dead code is gone. `params` are declarations."""
    kinds = set(map(type, c.each(statements)))
    _merge_range_tests(statements)
    if c.Loop in kinds:
        _flatten_single_rounds(statements)
    if c.Try in kinds:
        _expand_tries(statements, is_declared=False)
    if c.Loop in kinds:
        _unroll(statements, is_small=len(c.each(statements)) <= _MOST_IN_SMALL)
    printer = Printer()
    lines = printer.lines(statements)
    used = frozenset(printer.names)
    lines[:0] = [f"(void){param};" for param in params if param not in used]
    return CFunction(returns, name, list(params.values()), lines, public=False, uses=used)


def _only_returns(statement: Statement) -> bool:
    """Always, or on a condition. Most rules are no more than that, and need no pass."""
    if type(statement) is c.If and len(statement.then) == 1 and not statement.otherwise:
        statement = statement.then[0]
    return type(statement) is c.Return


# ---- Dead code -----------------------------------------------------------------------------------


def drop_dead_code(statements: list[Statement]) -> list[Statement]:
    """Drops the locals that nothing reads, and the branches and loops that then do nothing."""
    if all(map(_only_returns, statements)):
        return statements
    kept = _keep(statements, _live(statements))
    return drop_dead_code(kept) if _drop_twin_exits(kept) else kept


def _drop_twin_exits(body: list[Statement]) -> bool:
    """Drops each last branch that gives the same result as what follows. True if there was one."""
    found = [_drop_twin_exits(x) for statement in body for x in c.bodies(statement) if x]
    branch = body[-3] if len(body) > 2 and isinstance(body[-1], c.Return) else None
    if isinstance(branch, c.If) and branch.then == body[-2:] and not branch.otherwise:
        del body[-3]
        return True
    return any(found)


def _changed_local(statement: Statement) -> str:
    """The local that a statement's only effect is on, if there is one."""
    if type(statement) is c.Do:
        return statement.changes
    place = statement.target if type(statement) is c.Assign else ""
    while type(place) is c.Member or type(place) is c.Index:
        place = place.base
    return place if isinstance(place, str) else ""


def _live(statements: list[Statement]) -> set[int]:
    """The ids of the statements that have an effect, and of those that they depend on."""
    pending: list[int] = []
    needs: dict[int, list[int]] = {0: []}

    def trace(body: list[Statement], visible: dict[str, int], within: int, loop: int) -> None:
        for statement in body:
            key = id(statement)
            needs.setdefault(key, []).append(within)
            if visible and (roots := c.expressions(statement)):
                needs[key] += map(visible.__getitem__, visible.keys() & c.names_in(*roots))
            if type(statement) is c.Declare:
                visible[statement.name] = key
            elif type(statement) is c.Block:
                trace(statement.body, visible, key, loop)
            elif type(statement) is c.Loop:
                trace(statement.body, {**visible, statement.name: key}, key, key)
            elif arms := c.bodies(statement):
                for arm in filter(None, arms):
                    trace(arm, visible.copy(), key, loop)
            elif type(statement) is c.Jump and not statement.label:
                needs[loop].append(key)  # it matters only if the loop does
            elif local := _changed_local(statement):
                needs[visible[local]].append(key)
            else:
                pending.append(key)

    trace(statements, {}, 0, 0)
    live: set[int] = set()
    while pending:
        if (key := pending.pop()) not in live:
            live.add(key)
            pending += needs[key]
    return live


def _keep(body: list[Statement], live: set[int]) -> list[Statement]:
    kept: list[Statement] = []
    for statement in body:
        if id(statement) not in live:
            continue
        if type(statement) is c.If:
            then, otherwise = _keep(statement.then, live), _keep(statement.otherwise, live)
            kept.append(_tidy_if(statement.cond, then, otherwise))
        elif type(statement) is c.Block and not _is_left(statement):
            kept += _keep(statement.body, live)
        elif type(statement) is c.Block or type(statement) is c.Loop:
            kept.append(statement._replace(body=_keep(statement.body, live)))
        elif type(statement) is c.Switch:
            cases = [c.Case(case.labels, _keep(case.body, live)) for case in statement.cases]
            kept.append(c.Switch(statement.subject, tuple(cases)))
        else:
            kept.append(statement)
    return kept


def _is_left(block: c.Block) -> bool:
    return bool(block.label) and c.Jump("goto", block.label[0]) in c.each(block.body)


def _tidy_if(cond: Cond, then: list[Statement], otherwise: list[Statement]) -> c.If:
    if not then:
        cond, then, otherwise = negate(cond), otherwise, []
    if not otherwise and len(then) == 1 and type(then[0]) is c.If and not then[0].otherwise:
        return c.If(both(cond, then[0].cond), then[0].then, [])
    return c.If(cond, then, otherwise)


# ---- Small rewrites ------------------------------------------------------------------------------


def _merge_range_tests(body: list[Statement]) -> None:
    """Tests `i < 0 || i >= n` by one comparison, where `n` is a variable that is not negative."""
    for at, statement in enumerate(body):
        for inner in filter(None, c.bodies(statement)):
            _merge_range_tests(inner)
        if type(statement) is not c.If or type(statement.cond) is not c.Junction:
            continue
        match statement.cond, statement.then:
            case c.Junction(False, (c.Atom(below), c.Atom() as past)), [c.Return(_, (_, *_))]:
                match past.code, past.proves:
                    case c.Binary(i, ">=", str() | c.Member() | c.Index() as n), (bound, *_):
                        if below == c.Binary(i, "<", c.number(0)) and bound[1] >= 0:
                            test = c.Binary(c.Cast("uint64_t", i), ">=", c.Cast("uint64_t", n))
                            body[at] = c.If(flag(test), statement.then, statement.otherwise)


def _flatten_single_rounds(body: list[Statement]) -> None:
    """Writes a loop over a list of one element as its body, where that only assigns."""
    for at, loop in reversed(list(enumerate(body))):
        for inner in filter(None, c.bodies(loop)):
            _flatten_single_rounds(inner)
        if (
            type(loop) is c.Loop
            and loop.limit == c.number(1)
            and all(isinstance(statement, (c.Assign, c.Do)) for statement in loop.body)
            and loop.name not in c.names_used(loop.body)
        ):
            body[at : at + 1] = loop.body


def _expand_tries(body: list[Statement], *, is_declared: bool) -> None:
    """Writes out each Try, and declares `status` as late and as deep as its uses allow."""
    users = [n for n, x in enumerate(body) if c.Try in map(type, c.each([x]))]
    is_shared = is_declared or len(users) > 1
    for n in reversed(users):
        statement, declares = body[n], n == users[0] and not is_declared
        if isinstance(statement, c.Try):
            first: Statement = c.Assign("status", statement.call)
            if declares:
                first = c.Declare("status", "shapec_status", statement.call, const=not is_shared)
            leave = c.Return("status", statement.causes)
            body[n : n + 1] = [first, c.If(flag("status"), [leave], [])]
        for inner in c.bodies(statement):
            _expand_tries(inner, is_declared=is_shared)
        if declares and is_shared and not isinstance(statement, c.Try):
            body.insert(n, c.Declare("status", "shapec_status"))


def _unroll(body: list[Statement], *, is_small: bool) -> None:
    """Gives short inner loops a constant bound, and asks the compiler to unroll them."""
    for n, loop in enumerate(body):
        for inner in filter(None, c.bodies(loop)):
            _unroll(inner, is_small=is_small)
        if not (type(loop) is c.Loop and loop.most):
            continue
        within = c.each(loop.body)
        is_short = 0 < len(within) <= _MOST_UNROLLED and (loop.unrolled or is_small)
        is_inner = c.Loop not in map(type, within)
        body[n] = loop._replace(unrolled=False)
        if (
            is_short
            and is_inner
            and not _reads_ahead(loop)
            and all(map(_may_go_on, [loop, *within]))
        ):
            # With `break`, Clang gives a list that is being filled a tail of code for each length.
            fills = any(isinstance(x, c.Assign) and isinstance(x.target, c.Index) for x in within)
            skip = c.Jump("continue" if fills else "break")
            guard: list[Statement] = [c.If(loop.over, [skip], [])]
            guarded = loop.body if loop.over is FALSE else guard + loop.body
            body[n] = loop._replace(body=guarded, limit=loop.most, unrolled=True)


def _reads_ahead(loop: c.Loop) -> bool:
    """Whether a late round might, for all that GCC knows, pass an array's end. It warns of that."""
    fixed = {loop.name}  # the locals that are constants in each round
    for statement in c.each(loop.body):
        read = [statement.value] if isinstance(statement, c.Assign) else c.expressions(statement)
        for node in c.nodes(*read):
            element = node.operand if type(node) is c.Unary and node.op == "&" else node
            if type(element) is not c.Index or element.key == loop.name:
                continue
            if element is not node or set() < c.names_in(element.key) <= fixed:
                return True
        if isinstance(statement, c.Declare) and read and c.names_in(*read) <= fixed:
            fixed.add(statement.name)
    return False


def _may_go_on(statement: Statement) -> bool:
    """GCC warns of the pragma on a loop that it sees, while it parses, can never go round."""
    if isinstance(statement, c.Loop):
        return not _always_leaves(statement.body)
    if isinstance(statement, c.If) and any(
        isinstance(x, (c.Return, c.Jump)) for x in c.each([statement])
    ):
        return all(x.op in _COMPARISONS for x in c.nodes(statement.cond) if isinstance(x, c.Binary))
    return not isinstance(statement, c.Switch)


def _always_leaves(body: list[Statement]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, (c.If, c.Block)):
        return all(map(_always_leaves, c.bodies(last)))
    return isinstance(last, (c.Return, c.Jump))
