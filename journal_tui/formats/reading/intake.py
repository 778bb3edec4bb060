"""What an import gathers beside the text: its guesses, its remarks and its pictures."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.formats.pictures import Picture, read_picture
from journal_tui.formats.reading.guesses import Guess, some_of
from journal_tui.formats.reading.picture_files import PictureFinder
from journal_tui.prose.pictures import ADDRESS
from journal_tui.prose.text import clean_line

MOST_PICTURE_BYTES = 200_000_000
_LONGEST_EXAMPLE = 48

Answers = Mapping[str, bool | None]
"""By the kind of guess. None asks for a fresh guess, whatever an earlier import was told."""


class Encoded(NamedTuple):
    name: str
    sample: bytes
    """A line that reads differently in each code page."""
    guessed: bool

    def sample_in(self, encoding: str) -> str:
        return clean_line(self.sample.decode(encoding, "replace"))


class Intake:
    def __init__(self, encoding: str | None = None, answers: Answers | None = None) -> None:
        self.encoding = encoding
        self.answers = answers or {}
        self.one_enter = False
        """In the campaign that it is for, a line end starts a paragraph."""
        self.files: dict[Path, FileIntake] = {}
        self.guesses: dict[tuple[str, bool, bool], Guess] = {}
        self.pictures: dict[str, Picture] = {}
        self.picture_finder = PictureFinder()
        self.picture_bytes = 0
        self.unread: dict[Path, str] = {}
        """The names of the files in its folders that are not text, less those taken as pictures."""
        self.encodings: dict[str, list[Encoded]] = {}
        """The files whose encoding had to be guessed or named, by the one that they were read in."""
        self.said: dict[str, list[str]] = {}
        """Each remark, and the files that it is about."""

    def earlier_answers(self, file: Path) -> Answers:
        """What the writer said when it was last imported."""
        return {}

    def was_exported(self, file: Path, unchanged: bool = False) -> bool:
        """Whether this program wrote it."""
        return False

    def open(self, path: Path, name: str, folder: Path) -> "FileIntake":
        self.files[path] = FileIntake(self, path, name, folder)
        return self.files[path]

    def remark(self, sentences: list[str]) -> None:
        self.said |= {sentence: [] for sentence in sentences}

    @property
    def remarks(self) -> list[str]:
        return [f"{some_of(files)}: {said}." if files else said for said, files in self.said.items()]


class FileIntake:
    """The same, as the reader of one file sees it."""

    def __init__(self, intake: Intake, path: Path, name: str, folder: Path) -> None:
        self._intake = intake
        self.path, self.name = path, name
        self.folder = folder
        """The one that was given, or that holds the file that was. Nothing outside it is read."""
        self.line_break = "\\\n" if intake.one_enter else "\n"
        answers = {**intake.earlier_answers(path), **intake.answers}
        self.answers = {kind: answer for kind, answer in answers.items() if answer is not None}
        self.is_word = name.lower().endswith(".docx")
        self.is_export = intake.was_exported(path, unchanged=True)
        """Then its text is in the dialect already."""
        self.has_our_layout = self.is_export
        """Its first heading is the book's title, and the others of that level are parts."""
        self.styled_as: dict[str, str] = {}
        """In Word, the lines whose style says that they are the subtitle, the author or the dedication."""

    def guess(self, kind: str, likely: bool, example: str = "") -> bool:
        """The writer's answer if there is one, or else the likely one."""
        taken = self.answers.get(kind, likely)
        example = clean_line(example[: 4 * _LONGEST_EXAMPLE])
        if len(example) > _LONGEST_EXAMPLE:
            example = f"{example[:_LONGEST_EXAMPLE].rstrip()}…"
        guess = Guess(kind, likely, taken, [], example and f"“{example}”")
        files = self._intake.guesses.setdefault((kind, likely, taken), guess).files
        files += [] if self.name in files[-1:] else [self.name]
        return taken

    def remark(self, clause: str) -> None:
        files = self._intake.said.setdefault(clause, [])
        files += [] if self.name in files[-1:] else [self.name]

    def picture(self, data: bytes, name: str) -> str:
        """The address that it will have in the journal; or nothing, and a remark that says why."""
        intake = self._intake
        try:
            if intake.picture_bytes + len(data) > MOST_PICTURE_BYTES:
                raise Refusal(f"one import takes {MOST_PICTURE_BYTES // 10**6} MB of pictures at most.")
            picture = read_picture(data, name)
        except Refusal as refusal:
            return self._only_a_caption(refusal)
        address = picture.address
        intake.picture_bytes += 0 if address in intake.pictures else len(picture.data)
        intake.pictures[address] = picture
        return address

    def picture_at(self, address: str) -> str:
        """The same, for a picture that the text points to."""
        finder = self._intake.picture_finder
        try:
            path = finder.find(address, self.path.parent, self.folder)
            if path not in finder.taken:
                finder.taken[path] = self.picture(finder.read(path), path.name)
        except Refusal as refusal:
            # One of our own addresses may be in the journal already.
            return address if ADDRESS.fullmatch(address) else self._only_a_caption(refusal)
        self._intake.unread.pop(path, None)
        return finder.taken[path]

    def _only_a_caption(self, why: Refusal) -> str:
        self.remark(f"a picture is only a caption, as {str(why).removesuffix('.')}")
        return ""
