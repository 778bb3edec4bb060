"""Many records' changes as a few that do the same, whatever the sheets were before them.

That holds because each change reads only the field that it writes.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from journal_tui.story.changes import Add, Change, Drop, Put, Set
from journal_tui.story.records import Effects

_Kept = dict[tuple[str, str], Change]
"""Of one field: a `Set` or an `Add` alone, or else what is put and dropped, by the item's id."""
_ALONE = ("", "")


def net_effects(records: Sequence[Effects]) -> Effects:
    fields: dict[tuple[str, str], _Kept] = {}
    for change in (change for record in records for change in record.changes):
        _follow(fields.setdefault((change.who, change.key), {}), change)
    people = dict.fromkeys(who for record in records for who in record.people)
    return Effects([change for kept in fields.values() for change in kept.values()], [*people])


def _follow(kept: _Kept, change: Change) -> None:
    earlier = kept.get(_ALONE)
    if isinstance(change, Put | Drop) and earlier is None:
        item = change.item["id"] if isinstance(change, Put) else change.item_id
        if isinstance(change, Drop) or change.first:
            kept.pop(("put", item), None)
            kept.pop(("drop", item), None)
        elif isinstance(put := kept.get(("put", item)), Put):
            change = replace(put, item=change.item)
        kept["put" if isinstance(change, Put) else "drop", item] = change
    elif isinstance(change, Add) and not kept:
        kept[_ALONE] = change
    elif isinstance(change, Add) and isinstance(earlier, Add):
        low = change.low if earlier.low is None else _applied(change, earlier.low)
        high = change.high if earlier.high is None else _applied(change, earlier.high)
        kept[_ALONE] = Add(change.who, change.key, earlier.amount + change.amount, low, high)
    else:  # the value is known by now, or the change reads it as nothing, since it is of another kind
        value = _applied(change, earlier.new if isinstance(earlier, Set) else None)
        kept.clear()
        kept[_ALONE] = Set(change.who, change.key, None, value)


def _applied(change: Change, value: Any) -> Any:
    fields = {change.key: value}
    change.apply(fields)
    return fields[change.key]
