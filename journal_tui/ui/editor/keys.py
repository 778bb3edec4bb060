"""The editor's commands and their default keys. Light enough for help and settings to import."""

from typing import NamedTuple


class EditorCommand(NamedTuple):
    title: str
    keys: tuple[str, ...] = ()


# Each motion has a twin, `select_NAME`, on the same keys with Shift.
MOTIONS = {
    "left": EditorCommand("left", ("left",)),
    "right": EditorCommand("right", ("right",)),
    "up": EditorCommand("up", ("up",)),
    "down": EditorCommand("down", ("down",)),
    "word_left": EditorCommand("a word left", ("ctrl+left", "alt+left")),
    "word_right": EditorCommand("a word right", ("ctrl+right", "alt+right")),
    "paragraph_up": EditorCommand("a paragraph up", ("ctrl+up", "alt+up")),
    "paragraph_down": EditorCommand("a paragraph down", ("ctrl+down", "alt+down")),
    "line_start": EditorCommand("to the start of the line", ("home",)),
    "line_end": EditorCommand("to the end of the line", ("end",)),
    "page_up": EditorCommand("a page up", ("pageup",)),
    "page_down": EditorCommand("a page down", ("pagedown",)),
    "chapter_start": EditorCommand("to the start of the chapter", ("ctrl+home",)),
    "chapter_end": EditorCommand("to the end of the chapter", ("ctrl+end",)),
}


def with_shift(key: str) -> str:
    *modifiers, name = key.split("+")
    return "+".join([*sorted({*modifiers, "shift"}), name])


EDITOR_COMMANDS: dict[str, EditorCommand] = {
    "undo": EditorCommand("Undo typing", ("ctrl+z",)),
    "redo": EditorCommand("Redo typing", ("ctrl+y", "ctrl+shift+z")),
    "cut": EditorCommand("Cut", ("ctrl+x", "shift+delete")),
    "copy": EditorCommand("Copy", ("ctrl+c",)),
    "paste": EditorCommand("Paste", ("ctrl+v", "shift+insert")),
    "select_all": EditorCommand("Select all", ("ctrl+a",)),
    "select_word": EditorCommand("Select the word"),
    "select_paragraph": EditorCommand("Select the paragraph"),
    "bold": EditorCommand("Bold", ("ctrl+b",)),
    "italic": EditorCommand("Italic", ("ctrl+e",)),
    "scene_break": EditorCommand("Insert a scene break", ("ctrl+underscore", "ctrl+shift+minus")),
    "new_line": EditorCommand("New line", ("enter", "shift+enter", "ctrl+j")),
    "delete_left": EditorCommand("Delete left", ("backspace", "shift+backspace")),
    "delete_right": EditorCommand("Delete right", ("delete",)),
    "delete_word_left": EditorCommand("Delete a word left", ("ctrl+w", "ctrl+backspace", "alt+backspace")),
    "delete_word_right": EditorCommand("Delete a word right", ("ctrl+delete", "alt+delete")),
    "delete_to_start": EditorCommand("Delete to the start of the paragraph", ("ctrl+u",)),
    "delete_to_end": EditorCommand("Delete to the end of the paragraph", ("ctrl+k",)),
    "delete_paragraph": EditorCommand("Delete the paragraph", ("ctrl+shift+k",)),
    **{name: EditorCommand(f"Go {title}", keys) for name, (title, keys) in MOTIONS.items()},
    **{
        f"select_{name}": EditorCommand(f"Select {title}", tuple(map(with_shift, keys)))
        for name, (title, keys) in MOTIONS.items()
    },
}


def default_keys() -> dict[str, str]:
    """Each key, and the command that it runs."""
    return {key: name for name, command in EDITOR_COMMANDS.items() for key in command.keys}
