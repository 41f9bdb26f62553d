"""Makes random nodes out of the lines of onnx-outputs.jsonl, by changing one thing at a time."""

import copy
import math

from onnx import AttributeProto, TensorProto, defs

TYPES = [name.lower() for name, number in TensorProto.DataType.items() if number]


def tensors(row):
    return [given for given in row["inputs"] if given]


def small_number(rng):
    return rng.choice([-9, -3, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7])


def resize_an_axis(rng, row):
    """Every extent of one size takes another, which tends to keep the node right."""
    shapes = [given["shape"] for given in tensors(row) if given["shape"] and "values" not in given]
    if shapes:
        old, new = rng.choice(rng.choice(shapes)), rng.randint(0, 12)
        for shape in shapes:
            shape[:] = [new if extent == old else extent for extent in shape]


def change_a_shape(rng, row):
    given = rng.choice(tensors(row) or [{"shape": None}])
    if (shape := given["shape"]) is not None:
        at = rng.randint(0, len(shape))
        shape[at : at + rng.randint(0, 1)] = rng.choice([[], [1], [rng.randint(1, 9)]])
        del shape[8:]
        if "values" in given and len(given["values"]) != math.prod(shape):
            del given["values"]


def hide_something(rng, row):
    given = rng.choice(tensors(row) or [{"shape": None}])
    given.pop("values", None)
    if given["shape"] and rng.random() < 0.7:
        given["shape"] = [-1 if rng.random() < 0.4 else extent for extent in given["shape"]]
    elif rng.random() < 0.5:
        given["shape"] = None


def change_a_value(rng, row):
    if valued := [given for given in tensors(row) if given.get("values")]:
        given = rng.choice(valued)
        number = small_number(rng)
        if given["type"] in ("float", "double"):
            number = rng.choice([number, 0.5, 0.6, 0.7, 1.5, 2.3])
        elif not given["type"].startswith("int"):
            number = abs(number) % 2
        given["values"][rng.randrange(len(given["values"]))] = number


def change_an_attribute(rng, row):
    known = defs.get_schema(row["op"], row["opset"]).attributes
    if not known:
        return
    name = rng.choice(sorted(known))
    attrs, kind = row["attrs"], known[name].type.value
    if name in attrs and rng.random() < 0.2:
        del attrs[name]
    elif name == "auto_pad":
        attrs[name] = rng.choice(["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"])
        attrs.pop("pads", None)
    elif kind == AttributeProto.INT:
        attrs[name] = rng.choice([0, 1, small_number(rng)])
    elif kind == AttributeProto.INTS and attrs.get(name):
        attrs[name][rng.randrange(len(attrs[name]))] = small_number(rng)
    elif kind == AttributeProto.INTS and tensors(row):
        axes = max(len(tensors(row)[0]["shape"] or []) - 2, 1)
        attrs[name] = [rng.randint(1, 3) for _ in range(2 * axes if name == "pads" else axes)]


def change_a_type(rng, row):
    if tensors(row):
        old, new = rng.choice(tensors(row))["type"], rng.choice(TYPES)
        for given in tensors(row):
            if given["type"] == old and rng.random() < 0.9:
                given["type"] = new
                given.pop("values", None)


def change_the_opset(rng, row):
    opset = rng.randint(9, 29)
    if defs.has(row["op"], opset):
        known = defs.get_schema(row["op"], opset).attributes
        row["opset"] = opset
        row["attrs"] = {name: value for name, value in row["attrs"].items() if name in known}


def leave_out_an_input(rng, row):
    if len(row["inputs"]) > 1:
        row["inputs"][rng.randrange(1, len(row["inputs"]))] = None
        while row["inputs"] and row["inputs"][-1] is None:
            row["inputs"].pop()


CHANGES = {
    resize_an_axis: 4,
    change_a_shape: 3,
    hide_something: 4,
    change_a_value: 3,
    change_an_attribute: 6,
    change_a_type: 1,
    change_the_opset: 3,
    leave_out_an_input: 1,
}


def variations(rng, rows, count):
    """`count` nodes, with each operator as likely as any other."""
    by_op = {}
    for row in rows:
        if "refuse" not in row:
            by_op.setdefault(row["op"], []).append(row)
    groups = list(by_op.values())
    for _ in range(count):
        row = copy.deepcopy(rng.choice(rng.choice(groups)))
        for change in rng.choices(list(CHANGES), list(CHANGES.values()), k=rng.randint(1, 3)):
            change(rng, row)
        yield row
