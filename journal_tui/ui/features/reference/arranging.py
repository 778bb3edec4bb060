"""Hiding, showing and resizing panes, from a list under them, so that each change is seen at once."""

from journal_tui.ui.panes.layout import Wishes
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.shell import Shell

_TITLES = {
    "sheet": "Sheet",
    "moves": "Moves",
    "ties": "Relationships",
    "plan": "Plan",
    "reference": "Reference",
}
_STEPS = {"shift+left": -4, "shift+right": 4}
_USUAL = "ctrl+z"


async def arrange(panes: Panes, shell: Shell) -> None:
    keys = {"shift+left": "narrower", "shift+right": "wider", _USUAL: "the usual layout"}
    picker: Picker[str] = Picker(
        "Panes", [], search=None, enter="hide or show", keys=keys, placement="bottom"
    )
    picker.cancel_hint = "done"
    while True:
        picker.fill([_item(panes, name) for name in _TITLES])
        if (picked := await shell.show(picker)) is None:
            return
        name, wishes = picked.value or "", panes.wishes
        if picked.key == _USUAL:
            panes.wishes = Wishes(
                reference=wishes.reference, following=wishes.following, with_ties=wishes.with_ties
            )
            panes.start_afresh()
        elif picked.key in _STEPS:
            if column := _column_of(panes, name):
                panes.resize(column, getattr(panes.columns, column) + _STEPS[picked.key])
        elif name == "reference":
            await shell.perform("close_reference" if _is_on(panes, name) else "choose_reference")
        else:
            wishes.hidden ^= {name}
            panes.start_afresh()


def _is_on(panes: Panes, name: str) -> bool:
    if name == "reference":
        return bool(panes.reference and panes.reference.subject)
    return name not in panes.wishes.hidden


def _column_of(panes: Panes, name: str) -> str:
    """Nothing if it isn't beside the text."""
    if name in panes.columns.stacked:
        return "column"
    return name if panes.columns.text and getattr(panes.columns, name, 0) else ""


def _item(panes: Panes, name: str) -> ListItem[str]:
    on, column = _is_on(panes, name), _column_of(panes, name)
    state = (
        f"{getattr(panes.columns, column)} columns"
        if column
        else "no room beside the text"
        if on
        else "hidden"
    )
    return ListItem(
        name, [("[x] " if on else "[ ] ", "key"), (_TITLES[name].ljust(16), ""), (state, "quiet")]
    )
