"""The lines above the text."""

from collections.abc import Callable

from journal_tui.ui.desk.events import NoticesChanged, SyncStateChanged
from journal_tui.ui.drawing.rows import Styled
from journal_tui.ui.shell.events import Events


class Notices:
    def __init__(self, events: Events) -> None:
        self.lasting: dict[str, tuple[str, str]] = {}
        """By name: each one's text and look."""
        self.prompt = ""
        """What the writer has been asked to write."""
        self.sync_state: Styled | None = None
        """A word in the header for how syncing stands."""
        self._events = events
        self._names: dict[str, None] = {}
        self._on_escape: dict[str, Callable[[], object]] = {}

    def post(self, name: str, text: str, look: str = "warning") -> None:
        """In place of the last one of that name. No text takes it down, but it keeps its place in line."""
        self._names[name] = None
        if not text:
            self.take_down(name)
        elif self.lasting.get(name) != (text, look):
            self.lasting[name] = text, look
            self.lasting = {each: self.lasting[each] for each in self._names if each in self.lasting}
            self._events.send(NoticesChanged())

    def post_until_escape(
        self, name: str, text: str, look: str = "warning", then: Callable[[], object] = lambda: None
    ) -> None:
        self._on_escape[name] = then
        self.post(name, text, look)

    def put_away(self) -> bool:
        """What Esc does in the text. Says whether there was anything to put away."""
        leaving, prompt = dict(self._on_escape), self.prompt
        self.set_prompt("")
        for name, then in leaving.items():
            self.take_down(name)
            then()
        return bool(leaving or prompt)

    def take_down(self, name: str) -> None:
        self._on_escape.pop(name, None)
        if self.lasting.pop(name, None):
            self._events.send(NoticesChanged())

    def set_sync_state(self, sync_state: Styled | None) -> None:
        if sync_state != self.sync_state:
            self.sync_state = sync_state
            self._events.send(SyncStateChanged())

    def set_prompt(self, prompt: str) -> None:
        if prompt != self.prompt:
            self.prompt = prompt
            self._events.send(NoticesChanged())
