"""What an import would do, as a list in which guesses are turned round and chapters moved or joined."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from journal_tui.formats.reading.guesses import some_of
from journal_tui.journal.imports.arranging import Arrangement, parts_of
from journal_tui.journal.imports.import_report import ImportReport
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import printable
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.base import Hints
from journal_tui.ui.shell.dialogs.picker import ListItem, Picked, Picker

TURN = "space"
_STEPS = {"shift+up": -1, "shift+down": 1}
_FATES = {"added": "", "updated": "to update · ", "skipped": "already there · "}


class PreviewRow(NamedTuple):
    kind: Literal["guess", "encoding", "remark", "chapter", "page"]
    place: int
    """Among the report's things of that kind."""


class ImportPreview(Picker[PreviewRow]):
    """It closes with Enter to import, and with `TURN` or Tab where the files have to be read again."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"Import into “{name}”?",
            [],
            search=None,
            enter="import",
            preview=self._about,
            preview_rows=3,
            numbered=False,
            placement="full",
        )
        self.cancel_hint = "back"
        self._report = ImportReport()
        self._groups: list[list[int]] = []
        self._arranged = False

    @property
    def arrangement(self) -> Arrangement | None:
        order = [place for group in self._groups for place in group]
        return (
            Arrangement([order], [group for group in self._groups if group[1:]]) if self._arranged else None
        )

    def show(self, report: ImportReport, with_pages: bool) -> None:
        """What the writer has moved or joined stays so, if these are still the same chapters."""
        before, after = ([(each.file, each.title) for each in one.found] for one in (self._report, report))
        if not (self._arranged and before == after):
            self._groups, self._arranged = [list(group) for group in report.groups], False
        row, earlier = self.current.value if self.current else None, self._report.guesses
        if row and row.kind == "guess":  # turning one round can bring others, or settle them
            same = (at for at, each in enumerate(report.guesses) if each[:2] == earlier[row.place][:2])
            row = PreviewRow("guess", next(same, 0))
        self._report = report
        other = "no pages" if with_pages else "notes as pages" if report.offered else ""
        self.keys = {"tab": other} if other else {}
        self._refill(row)

    def hints(self) -> Hints:
        row = self.current.value if self.current and not self.query.text else None
        own: Hints = []
        if row and row.kind in ("guess", "encoding"):
            own = [(TURN, "turn it round" if row.kind == "guess" else "change")]
        elif row and row.kind == "chapter" and len(self._report.found) > 1:
            at = self._group_of(row.place)
            joining = (
                "set apart" if self._groups[at][0] != row.place else "join to the one above" if at else ""
            )
            own = [*([(TURN, joining)] if joining else []), ("shift+↑↓", "move")]
        return [("enter", "import"), *own, *self.keys.items()]

    def key(self, key: str, character: str | None) -> bool:
        row = self.current.value if self.current else None
        if key == "enter" and not (self.items or self.query.text):
            self.close(Picked(None, key))
            return True
        if row is None or key not in (TURN, *_STEPS) or (key == TURN and self.query.text):
            return super().key(key, character)
        if row.kind == "chapter":
            if key == TURN:
                self._join(row.place)
            else:
                self._move(row.place, _STEPS[key])
            self._refill(row)
        elif key == TURN and row.kind in ("guess", "encoding"):
            self.close(Picked(row, TURN))
        return True

    def click(self, x: int, y: int) -> None:
        """The first click on a row is to look at it, and the next does what Space does. Neither imports."""
        top, width, height = self._list_area
        index = self._top + y - top
        if x < width and 0 <= y - top < height and index < len(self.items):
            if index == self.index and not self.query.text:
                self.key(TURN, None)
            else:
                self.index = index

    def _group_of(self, place: int) -> int:
        return next(at for at, group in enumerate(self._groups) if place in group)

    def _move(self, place: int, step: int) -> None:
        at = self._group_of(place)
        if 0 <= at + step < len(self._groups):
            self._groups.insert(at + step, self._groups.pop(at))
            self._arranged = True

    def _join(self, place: int) -> None:
        at = self._group_of(place)
        group = self._groups[at]
        if within := group.index(place):
            self._groups[at : at + 1] = group[:within], group[within:]
        elif at:
            self._groups[at - 1] += self._groups.pop(at)
        self._arranged |= bool(within or at)

    def _refill(self, start: PreviewRow | None = None) -> None:
        report = self._report
        summary = f"If you import: {report.tally}" if report.tally else ""
        if len(self._groups) != len(report.groups):
            size = counted(sum(each.words for each in report.found), "word")
            summary = f"As you have joined them: {counted(len(self._groups), 'chapter')} ({size})."
        self.header = "\n".join(filter(None, [summary, report.offer("Tab")])) + "\n"
        self.fill([*self._questions(), *self._chapters(), *self._pages()], start)

    def _questions(self) -> Iterator[ListItem[PreviewRow]]:
        report = self._report
        for place, guess in enumerate(report.guesses):
            yield self._question(
                PreviewRow("guess", place), guess.reading, guess.files, guess.taken == guess.likely
            )
        for place, (encoding, files) in enumerate(report.encodings.items()):
            names = [file.name for file in files]
            yield self._question(
                PreviewRow("encoding", place), f"The letters are in {encoding}", names, files[0].guessed
            )
        for place, remark in enumerate(report.remarks):
            yield ListItem(PreviewRow("remark", place), [("! ", "warning"), (remark, "quiet")])

    def _question(
        self, row: PreviewRow, reading: str, files: list[str], guessed: bool
    ) -> ListItem[PreviewRow]:
        several = len({each.file for each in self._report.found}) > 1
        where = (
            ""
            if not several
            else counted(len(files), "file")
            if files[1:]
            else PurePosixPath(files[0]).stem[:16]
        )
        return ListItem(row, [("Guess: ", "key") if guessed else ("Yours: ", "good"), (reading, "")], where)

    def _chapters(self) -> Iterator[ListItem[PreviewRow]]:
        report = self._report
        fates = {tuple(group): each.fate for group, each in zip(report.groups, report.chapters, strict=True)}
        parts = parts_of(self._groups, [each.part for each in report.found])
        width = len(str(len(self._groups)))
        for number, (group, begun) in enumerate(zip(self._groups, parts, strict=True), 1):
            for place in group:
                found, first = report.found[place], place == group[0]
                part = [(f"{begun[-1]} › ", "accent")] if first and begun and begun[-1] else []
                start = f"{number:>{width}} " if first else f"{'':{width}} + "
                fate = _FATES[fates.get(tuple(group), "added")] if first else ""
                label = [(start, "quiet"), *part, (found.title, "")]
                yield ListItem(PreviewRow("chapter", place), label, fate + counted(found.words, "word"))

    def _pages(self) -> Iterator[ListItem[PreviewRow]]:
        for place, (fate, title, words) in enumerate(self._report.pages):
            label = [("page ", "quiet"), (title, "")]
            yield ListItem(PreviewRow("page", place), label, _FATES[fate] + counted(words, "word"))

    def _about(self, row: PreviewRow, width: int) -> list[StyledRow]:
        report = self._report
        if row.kind == "guess":
            guess = report.guesses[row.place]
            return [
                *wrapped(f"In {guess.where}", width),
                *wrapped(f"Turned round: {guess.other_reading.lower()}.", width, "quiet"),
            ]
        if row.kind == "encoding":
            encoding, files = [*report.encodings.items()][row.place]
            sample = files[0].sample_in(encoding)
            return wrapped(f"In {some_of([file.name for file in files])}: “{sample}”", width)
        if row.kind == "chapter":
            found = report.found[row.place]
            text = printable(found.opening.expandtabs(4))
            return [*wrapped(f"From {found.file}", width, "quiet"), *wrapped(text, width)]
        return wrapped(report.remarks[row.place] if row.kind == "remark" else "For the notebook.", width)
