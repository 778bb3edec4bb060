"""What the lists of packs have in common: what each pack is like, and its credit."""

from collections.abc import Callable, Mapping, Sequence

from journal_tui.errors import Refusal
from journal_tui.journal import companions
from journal_tui.journal.play import packs
from journal_tui.journal.play.pack_shelf import PackSummary
from journal_tui.rules.interface.system import Pack
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.shell import Shell

CREDIT_KEY = {"f1": "credit"}


def about(
    key: str, read: Callable[[str], Pack], facts: Callable[[str], str], width: int, height: int
) -> list[StyledRow]:
    """A credit is shown whole or not at all."""
    try:
        pack, told = read(key), facts(key)
    except Refusal as refusal:
        return wrapped(str(refusal), width, "bad")
    figures = wrapped(told, width, "accent") if told else []
    rows = wrapped(pack.get("about", ""), width)[: max(1, height - len(figures) - 1)] + figures
    credit = [row for line in packs.credits(pack) for row in wrapped(line, width, "quiet")]
    if credit and len(rows) + len(credit) > height:
        credit = wrapped("F1 shows its credit and licence.", width, "quiet")
    return [*rows, *([[]] if len(rows) + len(credit) < height else []), *credit]


async def show_about(shell: Shell, pack: Pack) -> None:
    await shell.show(Pager("About", "\n\n".join(packs.describe(pack))))


def brings(pack: Pack) -> str:
    return f"Brings {companions.brings(pack) or 'nothing to another game'}."


def candidates(
    headings: Sequence[PackSummary], game: str, held: Mapping[str, Pack]
) -> list[tuple[str, str, bool]]:
    """The id and title of each possible companion, and whether it was made to be one; those come first.

    One that is held is listed, even if this computer lacks it.
    """
    known = {key: (pack["title"], bool(pack.get("companion"))) for key, pack in held.items()}
    known |= {pack.id: (pack.title, pack.companion) for pack in headings if pack.id not in (game, "freeform")}
    return sorted(
        ((key, *each) for key, each in known.items()), key=lambda each: (not each[2], each[1].casefold())
    )
