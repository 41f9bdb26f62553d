"""Count fields: the unsigned fields that hold the length of one or more inline lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapec.check import constraints, forms
from shapec.model.types import Field, Integer, Length, Struct
from shapec.read.scalars import quote

if TYPE_CHECKING:
    from shapec.check.scope import Scope


def link_counts(
    scope: Scope, struct: Struct, counted: dict[Field, str], keys: dict[Field, forms.Entries]
) -> None:
    """Ties each list in `counted` to the field that it names. `keys` has what each was given."""
    faults = scope.faults
    for field, name in counted.items():
        count = struct.fields[name]
        with faults:
            faults.need(count)
            if count.counted or _can_count(scope, count, keys[count], keys[field]):
                count.counted += (field,)
                _narrow(scope, count, keys[field])
    for field, name in counted.items():
        count = struct.fields[name]
        if count.counted:
            field.length = Length(count_field=count, capacity=count.item.max)
        else:
            faults.broken.add(field)


def _can_count(scope: Scope, count: Field, own: forms.Entries, user: forms.Entries) -> bool:
    name, type = quote(count.name), count.item.type
    if count.container or not isinstance(type, Integer) or type.signed:
        message, hint = f"the count field {name} must be unsigned", "make it u8, u16, u32 or u64"
    elif count.item.max is None:
        if "max" in own:
            return False  # it is faulty, and has been reported
        message, hint = f'the count field {name} needs a "max"', "that is the room in its lists"
    elif count.item.max.value == 0:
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
    for key, bound in (("min_size", "min"), ("max_size", "max")):
        if key in entries:
            node = entries[key]
            length = constraints.length_number(scope, node, key, is_room=bound == "max")
            narrowed = constraints.narrowed(scope, count.item, bound, length, node)
            count.item = constraints.with_one_of(scope, narrowed, None, node)
