"""Which text is in which editor, and the marks that are drawn over all of them."""

from journal_tui.journal.layout import one_enter
from journal_tui.ui.desk.events import CursorMoved, KeyPressed, RightClicked
from journal_tui.ui.desk.saving import Autosave
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.editor.frame import Marker
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.shell.events import Events


class Editors:
    def __init__(self, events: Events, autosave: Autosave, first: ChapterEditor) -> None:
        self.in_use = first
        """The one that was last given the keyboard."""
        self.markers: list[Marker] = []
        """Each marks spans of a visible paragraph. Call `repaint` when one would mark differently."""
        self._events, self._autosave = events, autosave
        self._bound: dict[ChapterEditor, OpenText] = {}

    @property
    def text_in_use(self) -> OpenText:
        return self._bound[self.in_use]

    def bind(self, editor: ChapterEditor, text: OpenText) -> None:
        """In place of the editor's last text, which must be saved."""
        self._bound[editor] = text
        self._autosave.texts[:] = self._bound.values()
        editor.on_changed = lambda: self._events.send(CursorMoved(text))
        editor.on_menu = lambda: self._events.send(RightClicked(text))
        editor.intercept = lambda key, character: self._offer(KeyPressed(text, key, character))
        editor.space_paragraphs(one_enter(text.campaign))
        editor.hides_notes = text.campaign.audience.players
        editor.load(text.document, lambda line: [span for marker in self.markers for span in marker(line)])

    def release(self, editor: ChapterEditor) -> None:
        """Its text must be saved."""
        self._bound.pop(editor, None)
        self._autosave.texts[:] = self._bound.values()

    def repaint(self, only: OpenText | None = None, same_marks: bool = False) -> None:
        """Without scrolling. With `same_marks`, nothing but the words has changed."""
        for editor, text in self._bound.items():
            if only in (None, text):
                editor.space_paragraphs(one_enter(text.campaign))
                editor.hides_notes = text.campaign.audience.players
                editor.redraw(scroll=False, afresh=not same_marks)

    def follow_edit(self, edited: OpenText) -> None:
        """After something other than its editor has moved a text's cursor or changed it."""
        for editor, text in self._bound.items():
            if text is edited:
                editor.redraw()
        self._events.send(CursorMoved(edited))

    def _offer(self, event: KeyPressed) -> bool:
        self._events.send(event)
        return event.taken
