"""Names in the prose: recognising them, and completing them after @."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from journal_tui.journal.cast.recognising import Recogniser, is_word_edge
from journal_tui.journal.folding import Spot
from journal_tui.prose.phrases import capital
from journal_tui.prose.splices import Splice
from journal_tui.prose.terms import folded
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, CursorMoved, KeyPressed
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.shell.dialogs.base import Hints

R = TypeVar("R")

_LONGEST = 60
_CHOICES = 8
_IN_NAMES = " -'’"


class _Names:
    """Follows the cast, and marks its names."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._known: list[object] = []
        self.recogniser = Recogniser(())

    def follow_cast(self) -> None:
        cast = self._desk.campaign.cast.values()
        known: list[object] = [(each.name, each.aliases, each.kind, each.shelf) for each in cast]
        if known != self._known:
            self._known, self.recogniser = known, Recogniser(cast)
            self._desk.editors.repaint()

    def mark(self, line: str) -> Iterator[tuple[int, int, str]]:
        return ((start, end, "name") for start, end, _ in self.recogniser.find(line))


class _Completion:
    """One @ being completed. Keys are typed as ever, and the footer shows what Tab would make of them."""

    def __init__(self, desk: Desk, text: OpenText, recogniser: Recogniser) -> None:
        self.within = text
        self._desk, self._recogniser, self._document = desk, recogniser, text.document
        self._start = (text.document.selection() or (text.document.cursor,))[0]
        self._typed: str | None = None
        self._choices: list[str] = []
        self._stranger = ""
        self.over = False
        desk.shell.footer.borrowers.append(self._hints)
        desk.shell.clear_message()

    def end(self) -> None:
        if not self.over:
            self.over = True
            self._desk.shell.footer.borrowers.remove(self._hints)
            self._desk.shell.footer.redraw()

    def follow(self) -> None:
        typed = self._text()
        if typed is None:
            self.end()
        elif typed != self._typed:
            self._typed = typed
            self._offer(typed)

    def key(self, key: str) -> bool:
        if self._text() is None:
            self.end()
            return False
        choice = self._choices[0] if self._choices else ""
        known = bool(choice) and choice != self._stranger
        if key == "escape":
            self.end()
        elif key in ("up", "down") and len(self._choices) > 1:
            turn = 1 if key == "down" else -1
            self._choices = self._choices[turn:] + self._choices[:turn]
            self._desk.shell.footer.redraw()
        elif (key == "tab" and choice) or (key == "enter" and known and (self._typed or "").strip()):
            self.end()
            self._document.replace(self._start, self._document.cursor, choice)
            self._desk.editors.follow_edit(self.within)
            if not known:
                self._desk.shell.run_handler("cast.names:add_stranger", choice)
        else:
            return False
        return True

    def _text(self) -> str | None:
        """What follows the @, while the cursor is still there."""
        document = self._document
        text = document.tape[self._start : min(document.cursor, self._start + _LONGEST)]
        here = self.within in self._desk.autosave.texts and not document.on_card and not document.selection()
        return text[1:] if here and text[:1] == "@" and len(text) < _LONGEST and text[1:2] != " " else None

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        cast = self._desk.campaign.cast
        people = sorted(
            (each for each in cast.values() if not each.shelf), key=lambda each: (each.retired, each.name)
        )
        firsts = [
            name for name, who in self._recogniser.names.items() if cast[who].name.startswith(f"{name} ")
        ]
        names = [
            *firsts,
            *(each.name for each in people),
            *(alias for each in people for alias in each.aliases),
        ]
        return [(name, folded(name)) for name in dict.fromkeys(sorted(names, key=str.casefold))]

    def _offer(self, typed: str) -> None:
        wanted = folded(typed) + " " * (not typed[-1:].isalnum() and bool(typed))
        starting = [name for name, words in self._names if words.startswith(wanted)]
        known = starting + [
            name for name, words in self._names if f" {wanted}" in words and name not in starting
        ]
        if not typed.isprintable() or not folded(typed or "a"):
            known = []
        elif typed and not typed[-1].isalnum():  # a full stop ends "Tess." but not "Dr."
            known = [name for name in known if typed.casefold() in name.casefold()]
        whole = next((end for start, end, _ in self._recogniser.find(typed) if start == 0), len(typed))
        words = typed.split()
        like_a_name = all(each.isalnum() or each in _IN_NAMES for each in typed) and not any(
            word[0].islower() for word in words[1:]
        )
        if not known and whole < len(typed) and not (like_a_name and len(words) > 1):
            self.end()  # a whole name was typed out, and the sentence goes on
            self._document.edit([Splice(self._start, self._start + 1)], self._document.cursor - 1)
            self._desk.editors.follow_edit(self.within)
        elif known or like_a_name:
            is_new = (
                self.within is self._desk.text
                and like_a_name
                and words
                and all(folded(typed) != name for _, name in self._names)
            )
            self._stranger = " ".join(words) if is_new else ""
            self._stranger = capital(self._stranger)
            self._choices = [*known[:_CHOICES], *[self._stranger] * bool(self._stranger)]
            self._desk.shell.footer.redraw()
        else:
            self.end()

    def _hints(self) -> Hints | None:
        if self._text() is None:
            return None
        labels = [f"new NPC “{name}”" if name == self._stranger else name for name in self._choices]
        first = labels[0] if labels else "makes an NPC of the name that you type"
        room = self._desk.shell.size.width - len(first) - 30
        others = " · ".join(labels[1:])
        others = others if len(others) <= room else f"{others[: max(0, room)]}…"
        return [("tab", first), ("↓", others), ("escape", "leave it")]


class _Completer:
    def __init__(self, desk: Desk, names: _Names) -> None:
        self._desk, self._names = desk, names
        self._current: _Completion | None = None

    def key(self, event: KeyPressed) -> None:
        if self._current is not None and self._current.within is not event.text:
            self.end()
        if event.character == "@":
            self.end()
            document = event.text.document
            before = document.tape[max(0, document.cursor - 1) : document.cursor]
            if (
                not document.on_card
                and is_word_edge(f"{before}a", len(before))
                and before not in tuple("._-+@")
            ):
                self._current = _Completion(self._desk, event.text, self._names.recogniser)
        elif self._current is not None and not self._current.over:
            event.taken = self._current.key(event.key)

    def follow(self) -> None:
        if self._current is not None and not self._current.over:
            self._current.follow()

    def end(self) -> None:
        if self._current is not None:
            self._current.end()


def watch_names(desk: Desk) -> None:
    names = _Names(desk)
    completer = _Completer(desk, names)
    desk.editors.markers.append(names.mark)
    desk.events.after(CampaignChanged, names.follow_cast)
    desk.events.on(KeyPressed, completer.key, first=True)
    desk.events.after(CursorMoved, completer.follow)
    names.follow_cast()


async def add_stranger(desk: Desk, name: str) -> None:
    from journal_tui.journal.play.sheets import add_person

    enter_here(desk, lambda spot: add_person(desk.campaign, spot, name, "npc"))
    desk.say(f"{name} joins the cast. {desk.key_for('cast')} opens their page.")


def enter_here(desk: Desk, enter: Callable[[Spot], R]) -> R:
    """Makes a card above the paragraph being written, so that it isn't broken and they are in it."""
    document = desk.document
    block, offset = document.cursor_place()
    into_paragraph = document.cursor - document.line().start
    row = enter(desk.draft.spot(block, offset - into_paragraph) if into_paragraph else desk.spot())
    desk.reload()
    if not into_paragraph:
        desk.go_after(max(desk.draft.cards.values(), key=lambda card: card.version))
    return row


def name_at_cursor(desk: Desk) -> str | None:
    """On a card, the last person whom it concerns."""
    if card := desk.text.card_at_cursor():
        request = card.record.request
        return request.other or request.actor
    place = desk.document.cursor - desk.document.line().start
    found = Recogniser(desk.campaign.cast.values()).find(desk.document.current_line())
    return next((who for start, end, who in found if start <= place <= end), None)
