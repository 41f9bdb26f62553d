"""Random well-typed expressions, as text.

What is wanted is a *sort*: "int", "float", "bool", "string", "bytes", a named type, or a pair such
as ("list", sort). Every loop is short, whatever the values.
"""

from places import Place, places_in, sort_of

from shapec.model import types as t

WORDS = ["", "a", "b", "ab", "é", "*/%s"]
_EDGES = [127, 128, 255, 256, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**53 + 1, 2**63 - 1, 2**63]
_EDGES += [2**64 - 1, 63, 64, -128, -(2**31), -(2**63), 1 - 2**63]
_FLOATS = ["0.0", "-0.0", "0.1", "0.5", "1.0", "2.5", "-1.5", "1e308", "1e-320", "3.5e38", "1e19"]
_FLOATS += ["9223372036854775808.0", "16777217.0"]
_ORDERS = ["<", "<=", ">", ">=", "==", "!="]


class Maker:
    """Writes the expressions of one function. `callees` are (owner, name, params, sort)."""

    def __init__(self, rng, schema, places, callees):
        self.rng = rng
        self.schema = schema
        self.places = places
        self.callees = callees
        # The same few operands must recur, for a guard to say something of what follows it.
        numbers = [p for p in places if p.sort == "int" and not set(p.text) & set("#$.")]
        self.favourites = rng.sample(numbers, min(len(numbers), rng.randint(1, 4)))
        self.locals = []  # lets and loop variables
        self.names = 0

    def any(self, sort, depth):
        if depth <= 0:
            return self.leaf(sort)
        depth -= 1
        own = self.forms(sort)
        forms = [self.choice, self.switch, self.call, self.passed_on, self.read]
        forms += [self.element] * (not isinstance(sort, tuple))
        while True:
            form = self.rng.choice(own if own and self.rng.random() < 0.75 else forms)
            if text := form(sort, depth):
                return text

    def forms(self, sort):
        if isinstance(sort, tuple):
            return [self.listed, self.comprehension, self.comprehension, self.derived]
        if isinstance(sort, t.Compound):
            return [self.make]
        if t.is_flags(sort):
            return [self.combined]
        if isinstance(sort, t.Enum) and not sort.union:
            return [self.member, self.read, self.switch]
        return {
            "int": [self.arithmetic] * 4
            + [self.narrowed, self.int_built_in, self.reduction, self.measure, self.of_others],
            "bytes": [self.substring],
            "float": [self.float_arithmetic] * 2 + [self.reduction],
            "bool": [self.comparison, self.logic, self.guarded] * 2
            + [self.equality, self.search, self.probe],
        }.get(sort)

    def pick(self, *options):
        return self.rng.choice(options)

    def less(self, depth):
        return self.rng.randint(depth // 2, depth) if self.rng.random() < 0.6 else 0

    def sub(self, sort, depth):
        return self.any(sort, self.less(depth))

    def some_sort(self):
        sorts = [p.sort for p in self.places if not isinstance(p.sort, tuple)]
        return self.pick("int", "int", "float", self.rng.choice(sorts or ["bool"]))

    def leaf(self, sort):
        rng = self.rng
        if rng.random() < 0.75 and (text := self.read(sort, 0)):
            return text
        if isinstance(sort, tuple):
            return self.listed(sort, 0)
        if isinstance(sort, t.Compound):
            return self.read(sort, 0) or self.make(sort, 0)
        if isinstance(sort, t.Enum):  # a string alone would stay a string
            if sort.union:
                return self.read(sort, 0, lambda _: True)
            return self.read(sort, 0) or f"as_{sort.name}({self.literal(sort)})"
        return self.literal(sort)

    def literal(self, sort):
        rng = self.rng
        if sort == "int":
            constants = [n for n, c in self.schema.constants.items() if isinstance(c.value, int)]
            small = rng.randint(-2, 6)
            odd = self.pick(
                rng.choice(_EDGES), rng.choice(_EDGES), rng.choice(constants), "unknown"
            )
            return str(odd if rng.random() < 0.25 else small)
        if sort == "float":
            return rng.choice([*_FLOATS, "tenth"])
        if sort == "bool":
            return self.pick("true", "False", "(1 < unknown)")
        if sort == "bytes":
            return self.pick('b""', 'b"a"', 'b"ab"', r'b"\xff\x00"')
        return f'"{rng.choice(list(sort.members) if isinstance(sort, t.Enum) else WORDS)}"'

    def beside(self, sort, depth):
        """A value that may take its type from its neighbour."""
        roll = self.rng.random()
        if roll < 0.04 and not isinstance(sort, tuple) and sort != "int":
            return "unknown"
        if roll < 0.4 and isinstance(sort, t.Enum):
            return self.literal(sort)
        if roll < 0.25 and sort in ("float", ("list", "float")):
            return self.sub("int" if sort == "float" else ("list", "int"), depth)
        return self.sub("string" if roll < 0.5 and sort == "bytes" else sort, depth)

    def read(self, sort, depth, accept=None):
        rng = self.rng
        pools = [self.places]
        if not accept:
            pools += [self.locals] * 6 + [self.favourites] * 3
        pools = [
            [p for p in pool if p.sort == sort and (not accept or accept(p))] for pool in pools
        ]
        pools = [pool for pool in pools if pool]
        if not pools:
            return None
        pool = rng.choice(pools)  # a read that can fail hides all that comes after it
        weights = [1 if p.guard else 4 if set(p.text) & set("#$") else 30 for p in pool]
        if (
            max(weights) < 30
            and not (accept or isinstance(sort, t.Compound))
            and rng.random() < 0.6
        ):
            return None
        return self.filled(rng.choices(pool, weights)[0].text, depth)

    def filled(self, text, depth):
        first, *rest = text.replace("$", "#$").split("#")
        for part in rest:
            is_key = part.startswith("$")
            if depth and self.rng.random() < 0.5:
                key = self.sub("string" if is_key else "int", depth - 1)
            else:
                key = self.literal("string") if is_key else self.pick("0", "0", "-1", "1")
            first += key + part.removeprefix("$")
        return first

    def choice(self, sort, depth):
        sides = [self.sub(sort, depth), self.beside(sort, depth)]
        self.rng.shuffle(sides)
        condition = self.guard() if self.rng.random() < 0.5 else self.sub("bool", depth)
        return f"({sides[0]} if {condition} else {sides[1]})"

    def switch(self, sort, depth, branch=None):
        rng = self.rng
        enums = [p.sort for p in self.places if isinstance(p.sort, t.Enum) and not p.sort.is_flags]
        enum = rng.choice([*enums, None])
        if enum is None:
            keys, subject = rng.sample(["0", "1", "2", "four", "63"], 3), self.sub("int", depth)
        else:
            keys, subject = [f'"{name}"' for name in enum.members], self.sub(enum, depth)
        if enum is None or rng.random() < 0.5:
            keys = [*rng.sample(keys, rng.randint(1, len(keys))), "..."]
        values = [self.sub(sort, depth)]
        while len(values) < len(keys):
            other = branch() if branch else self.beside(sort, depth - 1)
            values.append(self.pick(other, other, rng.choice(values)))
        rng.shuffle(keys)
        entries = ", ".join(f"{key}: {value}" for key, value in zip(keys, values, strict=True))
        return f"{{{entries}}}[{subject}]"

    def passed_on(self, sort, depth):
        """A call of the function that each variant of `figure` has, but for its void one."""
        figure = self.read(self.schema.types["figure"], depth) if sort == "int" else None
        if not figure:
            return None
        call, other = f"{figure}.weight({self.sub('int', depth)})", self.sub("int", depth)
        return self.pick(
            f'({call} if hasattr({figure}, "weight") else {other})',
            f'{{"none": {other}, ...: {call}}}[{figure}.kind]',
        )

    def maybe(self, sort, value, depth):
        """`value`, or None."""
        if self.rng.random() < 0.2 and sort in ("int", "float", "bool"):
            return self.switch(sort, depth, lambda: self.pick("None", value))
        sides = self.rng.sample([value, "None"], 2)
        return f"({sides[0]} if {self.pick(self.guard(), self.sub('bool', depth))} else {sides[1]})"

    def member(self, enum, depth):
        return f"{enum.name}({self.sub('int', depth)})"

    def element(self, sort, depth):
        index = self.pick("0", "-1", self.sub("int", depth))
        return f"{self.sub(('list', sort), depth)}[{index}]"

    def call(self, sort, depth):
        callees = [callee for callee in self.callees if callee[3] == sort]
        if not callees:
            return None
        owner, name, params, _ = self.rng.choice(callees)
        receiver = self.read(owner, depth) if owner else ""
        args = self.arguments(params.values(), depth, borrowed=True)
        if receiver is None or args is None:
            return None
        if len(args) == len(params) and self.rng.random() < 0.7:
            args = [arg.partition("=")[2] for arg in args]
        return f"{'' if receiver in ('', 'self') else receiver + '.'}{name}({', '.join(args)})"

    def make(self, struct, depth):
        fields = [f for f in struct.fields.values() if not f.counted]
        args = self.arguments(
            [self.rng.choice(fields)] if isinstance(struct, t.Union) else fields, depth
        )
        if args is None:
            raise LookupError(struct.name)
        self.rng.shuffle(args)
        return f"{struct.name}({', '.join(args)})"

    def arguments(self, fields, depth, *, borrowed=False):
        args = []
        for field in fields:
            needed = field.default is None and not field.optional
            if needed or self.rng.random() < 0.6:
                text = self.argument(field, depth, borrowed)
                if text and text != "unknown" and field.optional and self.rng.random() < 0.4:
                    text = self.maybe(None if text[0] == '"' else sort_of(field), text, depth)
                if text is None and needed:
                    return None
                args += [f"{field.name}={text}"] if text else []
        return args

    def argument(self, field, depth, borrowed):
        sort = sort_of(field)
        if field.container == "map":
            return None
        if field.item.type is t.VOID:
            return "None"
        if field.item.type is t.CSTRING and not (field.container or field.item.length.capacity):
            own = self.read(sort, depth, lambda p: p.field and p.field.item.type is t.CSTRING)
            return own or self.literal(sort)
        optional = self.read(sort, depth, lambda p: p.field and p.field.optional)
        is_copied = not field.item.pointer and not (field.container and not field.length.capacity)
        if field.optional and is_copied and optional and self.rng.random() < 0.5:
            return optional
        if field.container and borrowed and sort[1] in ("int", "float") and self.rng.random() < 0.4:
            return self.sub(sort, depth) if field.length.most() else self.listed(sort, depth)
        if sort == "string" and self.rng.random() < 0.2:
            return f"{self.sub(sort, depth)}[{self.bounds(depth)}]"
        if field.item.pointer:
            return self.read(sort, depth, lambda p: p.field)
        if not field.container or not (borrowed or field.length.capacity is None):
            return self.sub(sort, depth) if sort == "string" else self.beside(sort, depth)
        item = field.item
        text = self.read(sort, depth, lambda p: p.field and _same_elements(p.field.item, item))
        return text and text + self.pick("", "", "[1:]", f"[:{self.leaf('int')}]")

    # Numbers

    def arithmetic(self, _, depth):
        a, b = self.sub("int", depth), self.sub("int", depth)
        op = self.pick(*"++--**%%&|^", "//", "//", "<<", ">>", "ceil_div", "gcd", "**")
        text = f"{op}({a}, {b})" if op.isidentifier() else f"({a} {op} {b})"
        if len(text) < 20:
            self.locals.append(Place(text, "int"))  # what is learnt of it may serve again
        return text

    def linear(self):
        """A short sum of the favourites, which is what the lowering reasons about."""
        names = [place.text for place in self.favourites] or ["1"]
        a, b = self.rng.choices(names, k=2)
        c = self.pick(1, 1, 2, self.literal("int"))
        return self.pick(
            a, a, a, b, str(c), f"({a} - {b})", f"({a} + {b})", f"({a} - {c})", f"({a} + {c})"
        )

    def narrowing(self):
        test = f"{self.linear()} {self.pick(*_ORDERS)} {self.linear()}"
        if self.rng.random() < 0.3:
            return f"({test} {self.pick('and', 'or')} {self.narrowing()})"
        return self.pick("", "", "not ") + test

    def narrowed(self, _, depth):
        """Work whose checks a guard may, or may only seem to, rule out."""
        a, b = self.linear(), self.linear()
        items = self.read(("list", "int"), 0) or "[1, 2, 3]"
        work = self.pick(
            *(f"({a} {op} {b})" for op in (*"--+*%%&|^", "//", "//", "<<", ">>", "**")),
            *(f"{name}({a}, {b})" for name in ("min", "max", "ceil_div", "gcd")),
            f"int(bit({a}, {b}))",
            f"prod([{a}, {b}, {self.linear()}])",
            f"sum([{a}, {b}, {self.linear()}])",
            f"len(range({a}, {b}, {self.pick(3, -2, self.linear())}))",
            f"abs({a} - {b})",
            f"{items}[{a}]",
            f"len({items}[{a}:{b}])",
            f"len(range({a}, {b}))",
            f"sum({items}[i] - {b} for i in range(min({a}, 4)))",
        )
        if not depth:
            return work
        test = self.pick(
            self.narrowing(),
            self.narrowing(),
            f"{a} {self.pick(*_ORDERS)} {b}",
            f"0 <= {a} < len({items})",
        )
        sides = [work, self.narrowed("int", self.less(depth - 1))]
        self.rng.shuffle(sides)
        return f"({sides[0]} if {test} else {sides[1]})"

    def int_built_in(self, _, depth):
        name = self.pick("abs", "-", "min", "max", "min", "max", "floor", "ceil", "round")
        if name in ("min", "max"):
            return f"{name}({', '.join(self.sub('int', depth) for _ in range(self.pick(2, 2, 3)))})"
        operand = self.sub("int", depth) if name in ("abs", "-") else self.beside("float", depth)
        return f"(-+{operand})" if name == "-" else f"{name}({operand})"  # "+" keeps it no literal

    def float_arithmetic(self, _, depth):
        a, b = self.sub("float", depth), self.beside("float", depth)
        op = self.pick(*"+-*/")
        one = self.pick(f"f32({b})", f"f64({b})", f"abs({a})", f"(-{a})")
        return self.pick(
            f"({a} {op} {b})", f"({b} {op} {a})", one, f"{self.pick('min', 'max')}({a}, {b})"
        )

    def reduction(self, sort, depth):
        name, items = self.pick("sum", "prod", "min", "max"), self.sub(("list", sort), depth)
        if name in ("min", "max") and self.rng.random() < 0.3:
            return f"{name}({items}, default={self.leaf(sort)})"
        return f"{name}({items})"

    def measure(self, _, depth):
        roll, sort = self.rng.random(), self.some_sort()
        if roll < 0.15:
            return self.pick(f"len({self.long_range(depth)})", f"{self.long_range(depth)}[-1]")
        if roll < 0.3:
            return f"len({self.pick(self.some_map(depth), None) or self.sub('string', depth)})"
        if roll < 0.45:
            items = self.sub(("list", sort), depth)
            return f"{items}.{self.pick('index', 'count')}({self.beside(sort, 0)})"
        if roll < 0.7:
            count = self.pick(0, 0, 1, 2, 3)
            lists = [
                self.listed(("list", "int"), depth, count)
                if count
                else self.sub(("list", "int"), depth)
                for _ in range(2)
            ]
            return f"ravel({lists[0]}, {lists[1]})"
        return f"len({self.sub(('list', sort), depth)})"

    def of_others(self, _, depth):
        """An integer from an enum, a bool or text."""
        text = self.sub(self.pick("string", "bytes"), depth)
        sought = self.pick(self.sub("string", depth), self.sub("int", depth))
        return self.pick(
            f"int({self.sub(self.pick('bool', self.schema.types['code']), depth)})",
            f"{text}[{self.sub('int', depth)}]",
            f"{text}.{self.pick('count', 'index')}({sought})",
            f"{text}.{self.pick('count', 'index')}({sought}, {self.sub('int', depth)})",
        )

    # Text

    def bounds(self, depth):
        return ":".join(self.pick("", self.sub("int", depth)) for _ in range(2))

    def substring(self, _, depth):
        return f"{self.sub(self.pick('string', 'bytes'), depth)}[{self.bounds(depth)}]"

    # Truths

    def guard(self):
        """A test of the kind that narrows a range, or makes a read safe."""
        a, b = self.leaf("int"), self.leaf("int")
        a = self.rng.choice(self.favourites).text if self.favourites else a
        guards = [p.guard for p in self.places if p.guard]
        tests = [f"{a} {self.pick(*_ORDERS)} {b}"] * 4 + [f"known({a})", f"{a} != 0"]
        tests += [self.narrowing(), self.narrowing()]
        tests += [f"0 <= {a} < {b}", f"{a} < len({self.leaf(('list', 'int'))})"]
        tests += [self.filled(self.rng.choice(guards), 0)] if guards else []
        return self.pick("", "", "", "not ") + self.rng.choice(tests)

    def guarded(self, _, depth):
        guarded = [p for p in self.places if p.guard and not set(p.text) & set("#$")]
        if not guarded or self.rng.random() < 0.6:
            return f"({self.guard()} {self.pick('and', 'or')} {self.any('bool', depth)})"
        place = self.rng.choice(guarded)
        if isinstance(place.sort, tuple):
            return f"({place.guard} and len({place.text}) > {self.leaf('int')})"
        return f"(not {place.guard} or {place.text} == {self.beside(place.sort, depth)})"

    def comparison(self, _, depth):
        sort = self.pick("int", "int", "int", "float")
        text = self.any(sort, depth)
        for _ in range(self.pick(1, 1, 1, 2)):
            text += f" {self.pick(*_ORDERS)} {self.beside(sort, depth)}"
        return f"({text})"

    def logic(self, _, depth):
        name = self.pick("and", "or", "and", "or", "not", "all", "any", "all", "known", "isfinite")
        if name in ("and", "or"):
            parts = [self.sub("bool", depth) for _ in range(self.pick(2, 2, 3))]
            return f"({f' {name} '.join(parts)})"
        if name in ("all", "any"):
            return f"{name}({self.any(('list', 'bool'), depth)})"
        sort = {"not": "bool", "isfinite": "float"}.get(name) or self.some_sort()
        sort = ("list", sort) if name == "known" and self.rng.random() < 0.3 else sort
        return f"({name}({self.sub(sort, depth)}))"

    def probe(self, _, depth):
        number, text = self.sub("int", depth), self.sub(self.pick("string", "bytes"), depth)
        return self.pick(
            f"bit({number}, {self.sub('int', depth)})",
            f"({self.pick(number, self.sub('string', depth))} in {text})",
            f'({text}[{number}] {self.pick(*_ORDERS)} "a")',
            f"({text} == {self.sub(('list', 'int'), depth)})",
            f"({number} {self.pick('== -1', '!= unknown', '> -1', 'in [-1, 2]')})",
        )

    def equality(self, _, depth):
        sort = self.some_sort()
        sort = self.pick(sort, sort, ("list", sort))
        a, b = self.sub(sort, depth), self.beside(sort, depth)
        pairs = [p for p in self.places if p.field and (p.field.optional or p.field.container)]
        if pairs and self.rng.random() < 0.3:
            one = self.rng.choice(pairs)
            other = self.rng.choice([p for p in pairs if (p.sort, p.field) == one[1:3]])
            a, b = self.filled(one.text, depth), self.filled(other.text, depth)
        return f"({a} {self.pick('==', '!=')} {b})"

    def combined(self, flags, depth):
        names = ", ".join(self.literal(flags) for _ in range(self.pick(0, 1, 2)))
        other = self.pick(f"[{names}]", self.beside(flags, depth))
        return f"({self.sub(flags, depth)} {self.pick(*'&|^')} {other})"

    def search(self, _, depth):
        sort, roll = self.some_sort(), self.rng.random()
        if t.is_flags(sort) and roll > 0.5:
            return f"({self.literal(sort)} {self.pick('in', 'not in')} {self.sub(sort, depth)})"
        if roll < 0.35:
            return f"unique({self.sub(('list', sort), depth)})"
        if roll < 0.5 and (entries := self.some_map(depth)):
            return f"({self.beside('string', depth)} {self.pick('in', 'not in')} {entries})"
        item, items = self.beside(sort, depth), self.sub(("list", sort), depth)
        return f"({item} {self.pick('in', 'not in')} {items})"

    # Lists

    def some_map(self, depth):
        maps = [p for p in self.places if isinstance(p.sort, tuple) and p.sort[0] == "map"]
        return self.filled(self.rng.choice(maps).text, depth) if maps else None

    def listed(self, sort, depth, count=None):
        count = count or self.pick(1, 2, 2, 3, 4)
        elements = [self.beside(sort[1], depth) for _ in range(count - 1)]
        elements.insert(self.rng.randrange(count), self.sub(sort[1], depth))
        return f"[{', '.join(elements)}]"

    def long_range(self, depth):
        return f"range({', '.join(self.sub('int', depth) for _ in range(self.pick(1, 2, 3)))})"

    def derived(self, sort, depth):
        roll, base = self.rng.random(), self.sub(sort, depth)
        if self.rng.random() < 0.15:
            return f"({base} * min({self.sub('int', depth)}, 3))"
        if roll < 0.1 and sort[1] == "int":
            text = self.sub(self.pick("string", "bytes"), depth)
            return self.pick("steps", f"reversed({text})", f"[c for c in {text}]", f"{text}[::2]")
        if roll < 0.35 and sort[1] == "int":
            stop = self.sub("int", depth)
            short = self.pick(f"min({stop}, 4)", f"{stop} % 5", f"{stop} % 5, -2, -1", "1, 6, 2")
            ends = self.pick("[:3]", "[-2:]", "[:-4:-1]")
            return self.pick(f"range({short})", self.long_range(depth) + ends)
        if roll < 0.45 and (entries := self.read(("map", sort[1]), depth)):
            return f"{entries}.values()"
        if roll < 0.6:
            other = self.pick("[]", *[self.beside(sort, depth)] * 7)
            return self.pick(f"({base} + {other})", f"({other} + {base})")
        step = self.pick("", "", "", ":-1", ":2", ":-2", ":9223372036854775807")
        return f"reversed({base})" if roll < 0.65 else f"{base}[{self.bounds(depth)}{step}]"

    def comprehension(self, sort, depth):
        outer, clauses = list(self.locals), ""
        for _ in range(self.pick(1, 1, 1, 2)):
            bound = []
            target, source = self.source(depth, bound)
            self.locals += [place for variable in bound for place in places_in(variable, 1)]
            clauses += f" for {target} in {source}"
            for _ in range(self.pick(0, 0, 0, 1, 1, 2)):
                clauses += f" if {self.pick(self.guard(), self.sub('bool', depth))}"
        element = self.any(sort[1], max(self.less(depth), sort[1] == "bool"))
        self.locals = outer
        return self.pick("[{}]", "({})").format(element + clauses)

    def source(self, depth, bound, nesting=2):
        """A `for`'s target and list. Its variables are added to `bound`."""
        roll = self.rng.random() if nesting else 1
        if roll < 0.2:
            parts = [self.source(depth, bound, nesting - 1) for _ in range(self.pick(2, 2, 3))]
            targets, lists = (", ".join(column) for column in zip(*parts, strict=True))
            return f"({targets})", f"zip({lists}){self.pick('', '', '', '[::-1]')}"
        if roll < 0.35:
            target, items = self.source(depth, bound, nesting - 1)
            return f"({self.variable('int', bound)}, {target})", f"enumerate({items})"
        if roll < 0.42 and (entries := self.some_map(depth)):
            return self.variable("string", bound), entries
        sort = self.pick("int", self.some_sort())
        return self.variable(sort, bound), self.sub(("list", sort), depth)

    def variable(self, sort, bound):
        self.names += 1
        bound.append(Place(f"x{self.names}", sort))
        return bound[-1].text


def _same_elements(a, b):
    return a.type is b.type and (a.alias is b.alias or not isinstance(a.type, t.Text))
