"""Rolling a whole planet or character, line by line, and keeping it."""

from collections.abc import Sequence

from journal_tui.errors import Refusal
from journal_tui.journal.sworn.generating import Generator, generators
from journal_tui.journal.sworn.library import ADD_AGAIN, Library
from journal_tui.story.rows import Person
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

KEEP, AGAIN, OWN_WORDS = "ctrl+s", "ctrl+r", "ctrl+e"
REGION, _CURSED, KEEP_IT = "region", "cursed", "keep"
_LONGEST_LABEL = 26


async def generate(desk: Desk, shelf: str | None = None) -> Person | None:
    shelf = shelf or await _which(desk)
    if not shelf:
        return None
    generator = Generator(desk.campaign, shelf)
    while await revise(desk, generator):
        form = text_prompt(
            "Keep it in the cast", "Name", lambda name: generator.keep(desk.spot(), name), generator.name
        )
        if person := await desk.show(form):
            settle_after(desk, person)
            desk.say(f"{person.name} is in the cast. {desk.key_for('cast')} has their page.", "good")
            return person
    return None


def settle_after(desk: Desk, person: Person) -> None:
    """Puts the cursor under the card that brought them in."""
    desk.reload()
    cards = [card for card in desk.draft.cards.values() if person.uid in card.record.people]
    if cards:
        desk.go_after(cards[-1])


async def _which(desk: Desk) -> str | None:
    shelves = generators(Library(desk.campaign))
    if not shelves:
        raise Refusal(f"This campaign's rules have no collections of oracles. {ADD_AGAIN}")
    items = [ListItem(known, shelf.name) for known, shelf in shelves.items()]
    picked = await desk.show(Picker("Generate", items, search=None, enter="roll it"))
    return picked.value if picked else None


def line_picker(
    title: str, lines: Sequence[tuple[str, str, str]], start: str | None, keep: str
) -> Picker[str]:
    """Of keys, labels and results. Enter rerolls the highlighted one."""
    column = min(_LONGEST_LABEL, max(len(label) for _, label, _ in lines)) + 2
    texts = {key: f"{label}: {text}" for key, label, text in lines}

    def preview(key: str, width: int) -> list[StyledRow]:
        return wrapped(texts.get(key, ""), width)

    items = [
        ListItem(key, [(label[: column - 2].ljust(column), "quiet"), (text, "")])
        for key, label, text in lines
    ]
    return Picker(
        title,
        [ListItem(KEEP_IT, [(keep, "accent")]), *items],
        search=None,
        numbered=False,
        start=start,
        enter="keep or reroll",
        keys={AGAIN: "reroll all", OWN_WORDS: "own words", KEEP: "keep"},
        preview=preview,
        preview_rows=2,
    )


def following(options: Sequence[str], current: str) -> str:
    return options[(options.index(current) + 1) % len(options)]


async def revise(desk: Desk, generator: Generator, keep: str = "Keep it in the cast") -> bool:
    """False if the writer leaves with Esc."""
    start = None
    while True:
        lines = [(REGION, "Region", f"{generator.region} (Enter for the next)")] if generator.regions else []
        lines += (
            [(_CURSED, "Cursed die", "rolled" if generator.cursed else "not rolled")]
            if generator.can_be_cursed
            else []
        )
        lines += [(line.table, line.label, generator.results[line.table]) for line in generator.lines]
        picked = await desk.show(line_picker(generator.name or generator.shelf.name, lines, start, keep))
        if picked is None or picked.key == KEEP or picked == (KEEP_IT, "enter"):
            return picked is not None
        start = picked.value
        if picked.key == AGAIN:
            generator.reroll()
        elif start == REGION:
            generator.region = following(generator.regions, generator.region)
        elif start == _CURSED:
            generator.cursed = not generator.cursed
        elif start in generator.results and picked.key == OWN_WORDS:
            old = generator.results[start]
            generator.results[start] = await desk.show(text_prompt("In your own words", "", str, old)) or old
        elif start in generator.results:
            generator.reroll(start)
        generator.fill()
