"""What each of the editor's commands does. The clipboard's are the widget's own."""

from collections.abc import Callable
from functools import partial

from journal_tui.prose import motions, writing
from journal_tui.prose.motions import by_character, by_word, to_edge
from journal_tui.prose.viewport import Viewport

_MOTIONS: dict[str, Callable[[Viewport, bool], None]] = {
    "left": lambda view, select: motions.step(view.document, by_character, False, select),
    "right": lambda view, select: motions.step(view.document, by_character, True, select),
    "up": lambda view, select: view.move_rows(-1, select),
    "down": lambda view, select: view.move_rows(1, select),
    "word_left": lambda view, select: motions.step(view.document, by_word, False, select),
    "word_right": lambda view, select: motions.step(view.document, by_word, True, select),
    "paragraph_up": lambda view, select: motions.step_paragraph(view.document, False, select),
    "paragraph_down": lambda view, select: motions.step_paragraph(view.document, True, select),
    "line_start": lambda view, select: view.move_to_row_edge(False, select),
    "line_end": lambda view, select: view.move_to_row_edge(True, select),
    "page_up": lambda view, select: view.move_page(False, select),
    "page_down": lambda view, select: view.move_page(True, select),
    "chapter_start": lambda view, select: view.document.move(0, select=select),
    "chapter_end": lambda view, select: view.document.move(len(view.document.tape), select=select),
}


def _move(name: str, select: bool, view: Viewport) -> None:
    _MOTIONS[name](view, select)


ACTIONS: dict[str, Callable[[Viewport], object]] = {
    "undo": lambda view: view.document.undo(),
    "redo": lambda view: view.document.redo(),
    "select_all": lambda view: view.document.select(0, len(view.document.tape)),
    "select_word": lambda view: motions.select_word(view.document),
    "select_paragraph": lambda view: view.document.select(*view.document.line()[:2]),
    "bold": lambda view: writing.toggle_emphasis(view.document, writing.BOLD),
    "italic": lambda view: writing.toggle_emphasis(view.document, writing.ITALIC),
    "scene_break": lambda view: writing.insert_scene_break(view.document),
    "new_line": lambda view: writing.type_character(view.document, "\n"),
    "delete_left": lambda view: motions.erase(view.document, motions.by_backspace, False),
    "delete_right": lambda view: motions.erase(view.document, by_character, True),
    "delete_word_left": lambda view: motions.erase(view.document, by_word, False),
    "delete_word_right": lambda view: motions.erase(view.document, by_word, True),
    "delete_to_start": lambda view: motions.erase(view.document, to_edge, False),
    "delete_to_end": lambda view: motions.erase(view.document, to_edge, True),
    "delete_paragraph": lambda view: motions.erase_paragraph(view.document),
    **{name: partial(_move, name, False) for name in _MOTIONS},
    **{f"select_{name}": partial(_move, name, True) for name in _MOTIONS},
}
