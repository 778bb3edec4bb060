"""A writer who presses keys at random, and holds the app to account for each word that they type."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager

from textual import events

from journal_tui.journal.journal import Journal
from journal_tui.ui.features.table import COMMANDS
from tests.support.app import running
from tests.support.kept_words import fresh_words, in_backups, in_files, in_journal, words_in
from tests.support.wandering import damage, start_campaign

CORRECTION = 2
"""Words that one key may take out of the text for good, as when a slip is put right."""

SIZES = [(80, 24), (120, 40), (100, 30), (200, 60), (60, 18), (30, 9), (9, 4)]
MOVING = ["up", "down", "down", "left", "right", "tab", "shift+tab", "home", "end", "pageup", "pagedown"]
ERASING = ["backspace", "delete", "ctrl+w", "ctrl+u", "ctrl+k", "ctrl+a", "ctrl+x", "ctrl+z", "ctrl+v"]
SHORT = ["1", "2", "3", "6", "0", "-1", "99999", "2d6", "a", "e", "t", "s", "y", " ", "@", "é", "龍", "👩‍🚀"]
ODD = ["[/]", "[b]", "%%", "**", "# ", "> ", "```", "[[", "]]", "{x}", "\\", "'", '"', "%s", "\u202e", "<b>"]
_NAMES = {"\n": "enter", " ": "space"}


class Insides:
    """All that the wanderer knows of the app, beyond its keys and its screen."""

    def __init__(self, app):
        self.app = app

    @property
    def dialog(self):
        return self.app.shell.dialog

    @property
    def text(self):
        """The chapter's and the reference's. Of one chapter on both sides, the side being typed in."""
        desk = self.app.desk
        texts = [*desk.autosave.texts, desk.editors.text_in_use] if desk else ()
        tapes = {text.chapter.id if hasattr(text, "chapter") else text: text.document.tape for text in texts}
        return "\n".join(tapes.values())

    @property
    def command_keys(self):
        return sorted(self.app.shell.keys)

    @property
    def editor_keys(self):
        return sorted(self.app.shell.preferences.editor_keys())

    @property
    def dialog_keys(self):
        return [key for key, action in self.dialog.hints() if action and key.isascii()]

    @property
    def in_list(self):
        return hasattr(self.dialog, "query")

    def run(self, command):
        self.app.shell.run(command)

    def save(self):
        """What a pause of half a second would do."""
        if self.app.desk:
            self.app.desk.autosave.save()

    async def idle(self):
        await self.app.shell.ready()


class Wanderer:
    def __init__(self, folder, game, seed):
        self.folder, self.path = folder, folder / "journal.db"
        self.chance = random.Random(f"{game} {seed}")
        random.seed(seed)  # the dice
        self.log = []
        self._words = fresh_words()
        self.owed = set()
        """Words that went into a chapter. They must be kept for ever."""
        self._entered = {}
        """By dialog, the words that it took. They must be somewhere once the last dialog has closed."""
        with Journal(self.path) as journal:
            start_campaign(journal, game, empty=seed % 3 == 2)

    @asynccontextmanager
    async def at_the_app(self):
        """One sitting, which ends early if the keys come to quit."""
        try:
            with Journal(self.path) as journal:
                campaign = next(map(journal.open, journal.campaigns()), None)
                async with running(journal, campaign, size=self.chance.choice(SIZES[:3])) as self.writer:
                    self.app, self.inside = self.writer.app, Insides(self.writer.app)
                    yield
                    self.log.append("leave")
                assert not self.app.trouble
            self._account(closed=True)
            with Journal(self.path) as journal:
                assert damage(journal) == []
        except Exception as failure:
            failure.add_note("The last steps:\n  " + "\n  ".join(self.log[-25:]))
            raise

    @property
    def gone(self):
        return self.app.return_code is not None

    # What to do next

    async def stray(self):
        """Anything at all."""
        if self.inside.dialog is not None:
            await self.answer()
            return
        pick, inside = self.chance.choice, self.inside
        await self._one_of(
            (16, lambda: self.type(self.sentence() + pick([" ", "\n", "\n\n", ""]))),
            (4, lambda: self.type(pick(SHORT + ODD))),
            (4, lambda: self.paste(self.sentence() + pick(["", "\r\n\r\n", "\t\x1b[2J"]) + self.sentence())),
            (22, lambda: self.press(pick(inside.editor_keys))),
            (4, lambda: self.press(pick(["ctrl+shift+left", "shift+up", "shift+home"]), times=4)),
            (10, lambda: self.press(pick(inside.command_keys))),
            (8, lambda: self.press("ctrl+r")),
            (3, lambda: self.press(pick(["f5", "f5", "f6"]))),
            (3, lambda: self.type(f"\n/{pick(['roll 2d6', 'a', 'e', 'o', self.sentence()])}\n")),
            (8, lambda: self.command(pick(list(COMMANDS)))),
            (6, self.point),
            (2, self.resize),
        )

    async def answer(self):
        pick = self.chance.choice
        await self._one_of(
            (22, lambda: self.press("enter")),
            (7, lambda: self.press("escape")),
            (16, lambda: self.press(pick(MOVING), times=pick([1, 1, 2, 5]))),
            (10, lambda: self.press(pick(self.inside.dialog_keys or ["enter"]))),
            (6, lambda: self.type(next(self._words))),
            (6, lambda: self.type(self.sentence())),
            (2, lambda: self.paste(self.sentence())),
            (6, lambda: self.type(pick(SHORT))),
            (1, lambda: self.type(pick(ODD))),
            (4, lambda: self.press(pick(ERASING))),
            (2, lambda: self.press(pick(self.inside.command_keys))),
            (4, self.point),
            (1, self.resize),
        )

    async def back_out(self):
        """Esc leads out of any dialog, to the text or to the start screen."""
        for tries in range(40):
            if self.gone or self.inside.dialog is None or self.app.desk is None:
                return
            await self.press("escape")
            await asyncio.sleep(0.01 * 1.2**tries)  # work in a thread stops only when it can
        raise AssertionError(f"Esc does not close “{self.inside.dialog.title}”.")

    async def _one_of(self, *weighted):
        weights, steps = zip(*weighted, strict=True)
        await self.chance.choices(steps, weights)[0]()

    def sentence(self):
        words = [next(self._words) for _ in range(self.chance.choice([3, 3, 4, 7]))]
        return " ".join([*self.chance.choice([[], [], ["A"], ["She"]]), *words]) + "."

    # Doing it

    async def command(self, name):
        async with self._step(f"command {name}"):
            self.inside.run(name)

    async def press(self, key, times=1):
        for _ in range(times):
            if self.gone:
                return
            async with self._step(f"press {key}", edits=key not in MOVING and key not in ("enter", "escape")):
                self.app.post_message(events.Key(key, {"space": " ", "enter": "\r"}.get(key)))

    async def type(self, text):
        async with self._step(f"type {text!r}", edits=True, typed=text):
            for character in text:
                self.app.post_message(events.Key(_NAMES.get(character, character), character))

    async def paste(self, text):
        async with self._step(f"paste {text!r}", edits=True, typed=text):
            self.app.post_message(events.Paste(text))

    async def point(self):
        """A click, a double click, a right click, a drag or the wheel."""
        here, there = ([self.chance.randrange(length) for length in self.app.size] for _ in range(2))
        click = [(events.MouseDown, here), (events.MouseUp, here)]
        drag = [(events.MouseDown, here), (events.MouseMove, there), (events.MouseUp, there)]
        wheel = [(self.chance.choice([events.MouseScrollUp, events.MouseScrollDown]), here)] * 3
        gesture, button = self.chance.choice([(click, 1), (click * 2, 1), (click, 3), (drag, 1), (wheel, 0)])
        for kind, (x, y) in gesture:
            if not self.gone:
                async with self._step(f"{kind.__name__} {button} at {x},{y}"):
                    self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    async def resize(self):
        size = self.chance.choice(SIZES + SIZES[:3] * 2)
        async with self._step(f"resize {size}"):
            await self.writer.pilot.resize_terminal(*size)

    # Keeping account

    @asynccontextmanager
    async def _step(self, name, edits=False, typed=""):
        inside = self.inside
        dialog, before = inside.dialog, inside.text
        title = dialog.title if dialog else ""
        self.log.append(f"{name} in “{title}”" if dialog else name)
        key = name.removeprefix("press ")
        in_text = dialog is None and (typed or (key in inside.editor_keys and key not in inside.command_keys))
        if in_text:
            inside.save()  # words that are deleted before their first save were never promised
        yield
        await self._settle()
        if self.gone:
            return
        screen = self.writer.screen  # drawing is part of the trial
        taken_out = Counter(before.split()) - Counter(inside.text.split())
        if (in_text or title.startswith(("Spelling", "Find"))) and taken_out.total() <= CORRECTION:
            self.owed -= words_in(before) - words_in(inside.text)
        if in_text:
            if not typed.startswith("\n/"):
                assert words_in(typed) <= words_in(inside.text), "What was typed is not in the text."
            self.owed |= words_in(typed) & words_in(inside.text)
        elif dialog is not None and dialog is inside.dialog and edits:
            # One or two words may be a search that is given up; a sentence is writing.
            writing = " " in typed and title != "Find and replace"
            taken = words_in(typed) if inside.in_list else words_in(typed) & words_in(screen)
            self._entered[dialog] = taken if writing else set()
        if title in ("Delete for good", "Delete", "Restore") and dialog is not inside.dialog:
            await self._write_off(restored=title == "Restore")
        self._account()

    async def _settle(self):
        done = asyncio.Event()
        self.app.call_later(done.set)
        async with asyncio.timeout(60):
            while not (done.is_set() or self.gone):
                await asyncio.sleep(0.001)
            if not self.gone:
                await self.inside.idle()
                await self.writer.pilot.pause(0)
            while not self.gone and self.inside.dialog and self.inside.dialog.title == "Restoring":
                await asyncio.sleep(0.02)

    async def _write_off(self, restored):
        """What the writer has agreed to lose. A restore must have backed it up first."""
        lost = self.owed - in_journal(self.path) - words_in(self.inside.text)
        if restored and lost:
            kept = in_backups(self.path)
            assert lost <= kept, "A restore has lost words."
        self.owed -= lost

    def _account(self, closed=False):
        entered = set().union(*self._entered.values())
        due = closed or self.inside.dialog is None
        missing = (self.owed | entered) - (set() if closed else words_in(self.inside.text))
        missing = missing and missing - in_journal(self.path)
        missing = missing and missing - in_files(self.folder / "home", "rescued/*")
        assert not missing & self.owed, f"Lost from the text: {sorted(missing & self.owed)}"
        if due and missing:
            missing -= in_files(self.folder)
            assert not missing, f"Lost from a dialog: {sorted(missing)}"
        self._entered = {
            dialog: words & missing for dialog, words in self._entered.items() if words & missing
        }
