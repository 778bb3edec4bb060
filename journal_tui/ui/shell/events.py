"""Typed events: how a lower layer tells the ones above what has happened, without knowing them."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from journal_tui.ui.shell.command import Command
from journal_tui.ui.shell.dialogs.base import Dialog

E = TypeVar("E")


class Events:
    """Listeners are called at once and in the order added, so no key can overtake an event."""

    def __init__(self) -> None:
        self._listeners: dict[type, tuple[Callable[[Any], object], ...]] = {}
        self._root = self
        self._branches: tuple[Events, ...] = ()

    def on(self, kind: type[E], listener: Callable[[E], object], first: bool = False) -> None:
        others = self._listeners.get(kind, ())
        self._listeners[kind] = (listener, *others) if first else (*others, listener)

    def after(self, kinds: type | tuple[type, ...], call: Callable[[], object]) -> None:
        """For a listener that needs only to know that one of them happened."""
        for kind in kinds if isinstance(kinds, tuple) else (kinds,):
            self.on(kind, lambda _event: call())

    def send(self, event: object) -> None:
        for bus in (self._root, *self._root._branches):
            for listener in bus._listeners.get(type(event), ()):
                listener(event)

    def branch(self) -> "Events":
        """The same events, for listeners that all go together at `end`."""
        branch = Events()
        branch._root = root = self._root
        root._branches = (*root._branches, branch)
        return branch

    def end(self) -> None:
        root = self._root
        root._branches = tuple(branch for branch in root._branches if branch is not self)
        self._listeners, self._root = {}, self


class LeftTheText:
    """A key or a click has started a command. Commands that it runs in turn don't send this."""


class BackInTheText:
    """That command has ended."""


class CommandStarted(NamedTuple):
    command: Command


class CommandFinished(NamedTuple):
    name: str


class DialogsLeft(NamedTuple):
    """A command has ended, and these were closed with words still in them."""

    dialogs: list[Dialog[Any]]


class PreferencesChanged:
    pass


class ScreenResized:
    pass
