"""Lists of packs to choose from, with what each is like and its credit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from journal_tui.errors import Refusal
from journal_tui.journal.play import companions, pack_shelf, packs
from journal_tui.rules.interface.system import Pack
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.shell import Shell

_CREDIT = "f1"
_PREVIEW_ROWS = 8


class PackPicker(Picker[str]):
    """`read` gives a pack by its id, and `facts` a line about it. Both are asked only for the one in view."""

    def __init__(
        self,
        title: str,
        items: Sequence[ListItem[str]],
        facts: Callable[[Pack], str],
        *,
        enter: str,
        start: str | None = None,
        header: str = "",
        read: Callable[[str], Pack] = pack_shelf.read_pack,
    ) -> None:
        self._read = cache(read)
        self._facts = cache(lambda key: facts(self._read(key)))
        super().__init__(
            title,
            items,
            search=None,
            start=start,
            enter=enter,
            header=header,
            keys={_CREDIT: "about and credit"},
            preview=self._about,
            preview_rows=_PREVIEW_ROWS,
            width=76,
        )

    def _about(self, key: str, width: int) -> list[StyledRow]:
        """A credit is shown whole or not at all."""
        try:
            pack, facts = self._read(key), self._facts(key)
        except Refusal as refusal:
            return wrapped(str(refusal), width, "bad")
        rows = wrapped(pack.get("about", ""), width)[:4] + (wrapped(facts, width, "accent") if facts else [])
        credit = [row for line in packs.credits(pack) for row in wrapped(line, width, "quiet")]
        if credit and len(rows) + len(credit) > _PREVIEW_ROWS:
            credit = wrapped("F1 shows its credit and licence.", width, "quiet")
        return rows + credit

    async def pick(self, shell: Shell) -> str | None:
        while (picked := await shell.show(self)) and picked.key == _CREDIT:
            if picked.value:
                await shell.show(Pager("About", "\n\n".join(packs.describe(self._read(picked.value)))))
        return picked.value if picked else None


def companion_picker(game: str, held: Mapping[str, Pack]) -> PackPicker:
    """Fill it with `companion_items`."""
    return PackPicker(
        "Companions",
        companion_items(game, held, held),
        lambda pack: f"Brings {companions.brings(pack) or 'nothing to another game'}.",
        enter="add or drop",
        header="Played beside your game. Another game brings its tables, but never its sheets.",
        read=lambda key: held.get(key) or pack_shelf.read_pack(key),
    )


def companion_items(game: str, held: Mapping[str, Pack], chosen: Collection[str]) -> list[ListItem[str]]:
    """Those made to be companions come first. One that is held is listed, even if this computer lacks it."""
    known = {key: (pack["title"], bool(pack.get("companion"))) for key, pack in held.items()}
    known |= {
        pack.id: (pack.title, pack.companion)
        for pack in pack_shelf.pack_headings()
        if pack.id not in (game, "freeform")
    }
    return [
        ListItem(key, f"[{'x' if key in chosen else ' '}] {title}", "companion" if meant else "its tables")
        for key, (title, meant) in sorted(known.items(), key=lambda each: (not each[1][1], each[1][0]))
    ]
