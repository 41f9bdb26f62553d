"""Count fields: the integers that hold the length of one or more lists."""

from __future__ import annotations

from shapec.check import constraints, fields, forms
from shapec.check.scope import Scope
from shapec.model.types import Field, Integer, Length, Number, Struct
from shapec.read.scalars import quote


def link_counts(
    scope: Scope, struct: Struct, counted: dict[Field, str], keys: dict[Field, forms.Entries]
) -> None:
    """Ties each list in `counted` to the field that it names. `keys` has what each was given."""
    faults = scope.faults
    views = {field for field in counted if fields.flag(scope, keys[field], "view")}
    for field, name in counted.items():
        count = struct.fields[name]
        with faults:
            faults.need(count)
            if _can_count(scope, count, keys[count], keys[field], needs_room=field not in views):
                count.counted += (field,)
                _narrow(scope, count, keys[field])
    for field, name in counted.items():
        count = struct.fields[name]
        if field in count.counted:
            room = None if field in views else count.item.max
            field.length = Length(count_field=count, capacity=room)
            field.choose_storage()
        else:
            faults.broken.add(field)


def _can_count(
    scope: Scope, count: Field, own: forms.Entries, user: forms.Entries, *, needs_room: bool
) -> bool:
    name, type = quote(count.name), count.item.type
    if count.container or not isinstance(type, Integer):
        message, hint = f"the count field {name} must be an integer", "such as u8, i32 or usize"
    elif count.item.max is None and needs_room:
        if "max" in own or "below" in own:
            return False  # it is faulty, and has been reported
        message, hint = f'the count field {name} needs a "max"', "that is the room in its lists"
    elif count.item.max and count.item.max.value == 0 and needs_room:
        message, hint = f'the "max" of the count field {name} is 0', "C has no empty arrays"
    elif count.optional:
        message, hint = f"the count field {name} cannot be optional", "it is never written"
    elif "default" in own:
        message, hint = f"the count field {name} cannot have a default", "give its lists one"
    else:
        return True
    scope.faults.add(count.place, message, hint, ((user["size"], "it counts this list"),))
    return False


def _narrow(scope: Scope, count: Field, entries: forms.Entries) -> None:
    """A bound on one list's length is a bound on the count, which all of them share."""
    type, place = count.item.type, entries["size"]
    if isinstance(type, Integer) and type.signed:
        narrowed = constraints.narrowed(scope, count.item, "min", Number(0), place)
        count.item = constraints.with_one_of(scope, narrowed, None, place)
    for key, bound in (("min_size", "min"), ("max_size", "max")):
        if key in entries:
            node = entries[key]
            length = constraints.length_number(scope, node, key, is_room=bound == "max")
            if isinstance(type, Integer) and length.value > type.high:
                if bound == "max":
                    continue
                message = f'"{key}" is past {type.high}, the most that {quote(count.name)} holds'
                raise scope.faults.add(node, message)
            narrowed = constraints.narrowed(scope, count.item, bound, length, node)
            count.item = constraints.with_one_of(scope, narrowed, None, node)
