"""Rolling a whole planet or character, line by line, and keeping it."""

from journal_tui.errors import Refusal
from journal_tui.journal.sworn.generating import Generator, generators
from journal_tui.journal.sworn.library import ADD_AGAIN, SwornExtras
from journal_tui.journal.sworn.rollable import Rollable, RolledPart
from journal_tui.story.rows import Person
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.stray_words import set_aside
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.dialogs.stray_words import is_prose

AGAIN, _KEEP, _OWN_WORDS = "ctrl+r", "ctrl+s", "ctrl+e"
_KEEP_IT = "keep"
_LONGEST_LABEL = 26


async def generate(desk: Desk, shelf: str | None = None) -> Person | None:
    shelf = shelf or await _which(desk)
    return await roll_and_keep(desk, Generator(desk.campaign, shelf)) if shelf else None


async def _which(desk: Desk) -> str | None:
    shelves = generators(SwornExtras(desk.campaign))
    if not shelves:
        raise Refusal(f"This campaign's rules have no collections of oracles. {ADD_AGAIN}")
    items = [ListItem(known, shelf.name.removesuffix(" Oracles")) for known, shelf in shelves.items()]
    picked = await desk.show(Picker("Generate", items, search=None, enter="roll it"))
    return picked.value if picked else None


async def roll_and_keep(desk: Desk, thing: Rollable) -> Person | None:
    person, typed = None, list[str]()
    while person is None and await revise(desk, thing, "Keep it in the cast", typed):
        form = text_prompt(thing.title, "Name", lambda name: thing.keep(desk.spot(), name), thing.name)
        person = await desk.show(form)
    if person is not None:
        settle_after(desk, person)
        desk.say(f"{person.name} is in the cast. {desk.key_for('cast')} has their page.", "good")
    save_unused(desk, typed, thing if person else None)
    return person


def save_unused(desk: Desk, typed: list[str], kept: Rollable | None) -> None:
    """Sentences of the writer's that were rerolled, or left behind."""
    texts = [result.text for result in kept.results()] if kept else []
    if lost := [words for words in typed if is_prose(words) and not any(words in text for text in texts)]:
        desk.say(set_aside(desk, "\n\n".join(lost), "A generator"))


def settle_after(desk: Desk, person: Person) -> None:
    """Puts the cursor under the card that brought them in, and any that were made with it."""
    desk.reload()
    cards = list(desk.draft.cards.values())
    if versions := [card.version for card in cards if person.uid in card.record.people]:
        desk.go_after([card for card in cards if card.version == max(versions)][-1])


async def revise(desk: Desk, thing: Rollable, keep: str, typed: list[str]) -> bool:
    """False if the writer leaves with Esc. What they write goes into `typed` too."""
    start = None
    while True:
        results = {result.key: result for result in thing.results()}
        picked = await desk.show(_picker(thing.name or thing.title, results, start, keep))
        if picked is None or picked.key == _KEEP or picked == (_KEEP_IT, "enter"):
            return picked is not None
        start, result = picked.value, results.get(picked.value or "")
        if picked.key == AGAIN:
            thing.reroll()
        elif result and (picked.key == "enter" or result.is_switch):
            thing.reroll(result.key)
        elif result and (part := thing.part(result.key)):
            await revise(desk, part, "Back", typed)
        elif result and (text := await desk.show(text_prompt(result.label, "", str, result.text))):
            thing.reword(result.key, text)
            typed += [text] if text != result.text else []


def _picker(title: str, results: dict[str, RolledPart], start: str | None, keep: str) -> Picker[str]:
    column = min(_LONGEST_LABEL, max((len(result.label) for result in results.values()), default=0))

    def item(result: RolledPart) -> ListItem[str]:
        text = [("‹ ", "key"), (result.text, ""), (" ›", "key")] if result.is_switch else [(result.text, "")]
        return ListItem(result.key, [(result.label[:column].ljust(column + 2), "quiet"), *text])

    def preview(key: str, width: int) -> list[StyledRow]:
        if key not in results:
            return wrapped("Enter on any other line rerolls it.", width, "quiet")
        return wrapped(f"{results[key].label}: {results[key].text}", width)

    return Picker(
        title,
        [ListItem(_KEEP_IT, [(keep, "accent")]), *map(item, results.values())],
        search=None,
        numbered=False,
        start=start,
        enter="keep or reroll",
        keys={AGAIN: "reroll all", _OWN_WORDS: "own words", _KEEP: "keep"},
        preview=preview,
    )
