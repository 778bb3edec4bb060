"""Find and replace: a bar under the text, which stays in view with its matches marked."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate, islice

from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import replacing
from journal_tui.journal.notebook.replacing import Match
from journal_tui.prose.blocks import Mark
from journal_tui.prose.document import Document
from journal_tui.prose.finding import pattern_for
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import Entry
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.page_text import PageText
from journal_tui.ui.drawing.rows import StyledRow, fit, flowed, key_name, row_width, spread, with_look
from journal_tui.ui.features.reference.pages import PageSubject
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.panes.reference import Reference
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.line_edit import LineEdit
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_OPTIONS = {"f2": "Match case", "f3": "Whole words", "f4": "All chapters and pages"}
_CASE, _WORDS, _EVERYWHERE = _OPTIONS
_REPLACE_ALL = "ctrl+r"
_PREVIEWED = 1000
_LAST_SEARCH = "local/find"


class _Searched:
    """The page that has the keyboard, or else the chapter."""

    def __init__(self, desk: Desk, reference: Reference) -> None:
        self._desk, self._reference = desk, reference

    @property
    def open(self) -> tuple[Document, Draft]:
        page = self._desk.editors.text_in_use
        if isinstance(page, PageText) and page.draft:
            return page.document, page.draft
        return self._desk.document, self._desk.draft

    def spot(self) -> Spot:
        document, draft = self.open
        return self._desk.spot() if draft is self._desk.draft else draft.spot(*document.cursor_place())

    def go_to(self, spot: Spot, length: int = 0) -> None:
        """A page opens as the reference."""
        desk, row = self._desk, self._desk.campaign.chapter(spot.chapter)
        if row.kind != "page":
            desk.go_to(spot, length)
            return
        desk.reload()
        subject = self._reference.subject
        if subject is None or subject.address != ("page", row.uid):
            subject = PageSubject(desk, row.uid)
        self._reference.show(subject, keyboard=True)
        if isinstance(page := subject.text, PageText) and page.draft:
            page.document.go_to(*page.draft.place(spot), length)
            desk.editors.follow_edit(page)


class FindBar(Dialog[bool]):
    """Closes with True to replace every match. Matches are counted by passage, and fetched one at a time."""

    def __init__(self, desk: Desk, within: _Searched, text: str, options: set[str]) -> None:
        super().__init__("Find and replace", "bottom")
        self.wanted, self.new = LineEdit(text), LineEdit()
        self.options = options
        self._desk, self._within, self._field = desk, within, self.wanted
        self.replaced = self._index = 0
        self._anchor = self._selection_start()
        self.read_again()

    @property
    def count(self) -> int:
        return self._totals[-1]

    @property
    def keeps_capitals(self) -> bool:
        """Replacing cat with dog makes Cat into Dog, and CAT into DOG."""
        return self.wanted.text.islower() and self.new.text.islower()

    def matches(self) -> list[Match]:
        return list(replacing.matches_in(self._prose, self._pattern))

    def marks(self, paragraph: str) -> list[Mark]:
        return [(*found.span(), "match") for found in self._pattern.finditer(paragraph)]

    def read_again(self) -> None:
        desk = self._desk
        desk.reload()
        self._seen = desk.campaign.outside_changes
        chapters = None if _EVERYWHERE in self.options else [self._within.open[1].chapter]
        self._prose: list[Entry] = list(replacing.passages(desk.campaign, chapters))
        self._search()

    def height(self, width: int) -> int:
        return 2 + len(self._option_rows(width))

    def draw(self, width: int, height: int) -> list[StyledRow]:
        status: StyledRow = []
        if self.wanted.text:
            status = [
                (f"{self._index + 1:,} of {self.count:,}", "accent") if self.count else ("no match", "bad")
            ]
        room = width - 9 - row_width(status) - 1
        find = [("Find     ", "quiet"), *self.wanted.draw(room, self._field is self.wanted)]
        new = [("Replace  ", "quiet"), *self.new.draw(width - 9, self._field is self.new)]
        return [spread(find, status, width), new, *self._option_rows(width)]

    def hints(self) -> list[tuple[str, str]]:
        if self._field is self.wanted:
            return [("enter", "next"), ("up", "previous"), ("tab", "replace")]
        return [("enter", "replace"), ("down", "skip"), ("up", "previous"), (_REPLACE_ALL, "replace all…")]

    def key(self, key: str, character: str | None) -> bool:
        if self._seen != self._desk.campaign.outside_changes:
            self.read_again()
        before = self.wanted.text
        if key in _OPTIONS:
            self.options ^= {key}
            self.read_again()
        elif key in ("tab", "shift+tab"):
            self._field = self.new if self._field is self.wanted else self.wanted
        elif key == "enter" and self._field is self.new:
            self._replace_one()
        elif key in ("enter", "down", "up", "shift+enter") or self._desk.shell.keys.get(key) == "find":
            self._step(-1 if key in ("up", "shift+enter") else 1)
        elif key == _REPLACE_ALL:
            if self.count:
                self.close(True)
        elif not self._field.key(key, character):
            return False
        if self.wanted.text != before:
            self._search()
        return True

    def paste(self, text: str) -> None:
        self._field.insert(text.strip("\r\n"))
        self._search()

    def click(self, x: int, y: int) -> None:
        if y < 2:
            self._field = (self.wanted, self.new)[y]
            self._field.click(x - 9)
            return
        row = self._option_rows(self._desk.shell.size.width - 4)[y - 2]
        keys = [text for at, (text, look) in enumerate(row) if look == "key" and row_width(row[:at]) <= x]
        self.key(keys[-1].lower(), None)

    def _option_rows(self, width: int) -> list[StyledRow]:
        parts = (
            [
                (key_name(key), "key"),
                (f" [x] {label}", "") if key in self.options else (f" [ ] {label}", "quiet"),
            ]
            for key, label in _OPTIONS.items()
        )
        return flowed(parts, width, "   ")

    def _selection_start(self) -> Spot:
        document, draft = self._within.open
        block, offset = document.cursor_place()
        if document.on_card or block >= len(document.blocks()):
            return self._within.spot()
        start = (document.selection() or (document.cursor,))[0]
        return draft.spot(block, max(0, offset - (document.cursor - start)))

    def _search(self) -> None:
        """Shows the first match from the anchor on."""
        self._pattern = pattern_for(self.wanted.text, _WORDS in self.options, _CASE in self.options)
        counts = (len(self._pattern.findall(entry.body)) for entry in self._prose)
        self._totals = list(accumulate(counts, initial=0))
        if self.count:
            self._index = self._count_before(self._anchor) % self.count
            self._show()
        else:
            self._within.go_to(self._anchor)

    def _count_before(self, spot: Spot) -> int:
        position = "~" if spot.before is None else self._desk.campaign.read.get(Entry, spot.before).position
        count = 0
        for index, entry in enumerate(self._prose):
            if entry.id == spot.before:
                starts = [found.start() for found in self._pattern.finditer(entry.body)]
                return self._totals[index] + bisect_right(starts, spot.offset - 1)
            if entry.chapter == spot.chapter:
                if entry.position > position:
                    return self._totals[index]
                count = self._totals[index + 1]
        return count

    def _current(self) -> Match:
        passage = bisect_right(self._totals, self._index) - 1
        own = replacing.matches_in([self._prose[passage]], self._pattern)
        return next(islice(own, self._index - self._totals[passage], None))

    def _show(self) -> None:
        match = self._current()
        self._within.go_to(match.spot, match.end - match.start)

    def _step(self, by: int) -> None:
        if self.count:
            self._index = (self._index + by) % self.count
            self._anchor = self._current().spot
            self._show()

    def _replace_one(self) -> None:
        if self.count:
            match = self._current()
            self.replaced += replacing.replace(
                self._desk.campaign, [match], self.new.text, self.keeps_capitals
            )
            self._anchor = match.spot._replace(offset=match.start + len(self.new.text))
            self.read_again()


async def find(desk: Desk, panes: Panes) -> None:
    reference = await panes.open_reference()
    within, beside = _Searched(desk, reference), reference.subject
    selected, last = within.open[0].selected_text(), desk.campaign.settings.get(_LAST_SEARCH, {})
    text = selected if selected.strip() and "\n" not in selected and len(selected) < 200 else ""
    start = within.spot()
    bar = FindBar(desk, within, text or last.get("text", ""), set(last.get("options", ())))
    desk.editors.markers.append(bar.marks)
    desk.editors.repaint()
    desk.editors.in_use.redraw()
    try:
        while await desk.show(bar):
            if await _replace_all(desk, bar):
                reference.show(beside)
                within.go_to(start)
                break
        else:
            if bar.replaced:
                undo = desk.key_for("undo_play")
                desk.say(f"Replaced in {counted(bar.replaced, 'place')}. {undo} undoes one at a time.")
    finally:
        desk.editors.markers.remove(bar.marks)
        desk.editors.repaint()
        desk.editors.in_use.redraw()
    if bar.wanted.text:
        options = sorted(bar.options - {_EVERYWHERE})
        desk.campaign.set_setting(_LAST_SEARCH, {"text": bar.wanted.text, "options": options})


async def _replace_all(desk: Desk, bar: FindBar) -> bool:
    """Shows each change first, and lets any be left out."""
    matches, new, skipped = bar.matches(), bar.new.text, set[int]()
    rows = {key: desk.campaign.chapter(key) for key in {match.chapter for match in matches}}
    titles = {key: desk.campaign.name_of(row.about) if row.about else row.title for key, row in rows.items()}

    def item(index: int, match: Match) -> ListItem[int]:
        before, after = match.context(24 if desk.shell.size.width < 100 else 36)
        text = match.replacement(new, bar.keeps_capitals)
        box, change = "[x] ", [(match.text, "bad struck"), ("→", "quiet"), (text, "good bold")]
        if index in skipped:
            box, change = "[ ] ", [(match.text, "bold")]
        title = with_look(fit([(titles[match.chapter], "")], 16), "quiet") if len(titles) > 1 else []
        return ListItem(index, [(box, "key"), (before, ""), *change, (after, "")], title)

    def header(_width: int) -> list[StyledRow]:
        kinds = Counter(row.kind for row in rows.values())
        within = " and ".join(counted(count, kind) for kind, count in sorted(kinds.items()))
        places = f"{counted(len(matches) - len(skipped), 'place')} in {within}"
        cut = f" The first {_PREVIEWED:,} are listed." if len(matches) > _PREVIEWED else ""
        return [[(f"{places}.{cut}", "bold")]]

    items = [item(*each) for each in enumerate(matches[:_PREVIEWED])]
    preview = Picker(
        f"Replace “{bar.wanted.text}” with {f'“{new}”' if new else 'nothing'}",
        items,
        search=None,
        numbered=False,
        header=header,
        keys={"space": "", "tab": "leave out"},
        enter="replace",
        width=110,
    )
    preview.cancel_hint = "back"
    while (picked := await desk.show(preview)) and picked.key != "enter":
        if picked.value is not None:
            skipped ^= {picked.value}
            items[picked.value] = item(picked.value, matches[picked.value])
            preview.fill(items, picked.value + 1)
    if picked is None:
        return False
    chosen = [match for index, match in enumerate(matches) if index not in skipped]
    done = replacing.replace(desk.campaign, chosen, new, bar.keeps_capitals)
    desk.say(
        f"Replaced in {counted(done, 'place')}."
        + (f" {desk.key_for('undo_play')} undoes it." if done else "")
    )
    return True
