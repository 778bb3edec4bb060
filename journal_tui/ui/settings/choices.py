"""What each setting may be, and what a key may be called."""

from typing import NamedTuple

from journal_tui.errors import Refusal, suggestion
from journal_tui.prose.languages import LANGUAGES, read_language
from journal_tui.ui.drawing.themes import theme_names
from journal_tui.ui.settings.preferences import Preferences

CARD_MODES = {"full": "in full", "folded": "folded to one line", "hidden": "hidden"}
WIDTHS = range(30, 201)


class About(NamedTuple):
    label: str
    hint: str


SETTINGS = {
    "theme": About("Theme", "The colors of the app."),
    "ascii": About("ASCII only", "For terminals and fonts that lack lines and blocks."),
    "smart_punctuation": About("Curly quotes and dashes", "As you type, quotes curl and -- becomes a dash."),
    "typewriter": About("Typewriter scrolling", "Keeps the cursor mid-screen outside focus mode too."),
    "cards": About("Roll cards", "How rolls show in the text."),
    "focus_cards": About("Roll cards in focus mode", "How rolls show when the text is alone."),
    "focus_width": About("Columns in focus mode", f"From {WIDTHS[0]} to {WIDTHS[-1]}."),
    "spelling": About("Check spelling", "Underlines unknown words as you type."),
    "language": About("Usual language", "For spelling and quotes, in campaigns that have none of their own."),
    "editor": About("Your own editor", "A command such as “code --wait”. If empty: $VISUAL or $EDITOR."),
}

_MODIFIERS = ("alt", "ctrl", "meta", "shift", "super")
_ALIASES = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "del": "delete", "return": "enter"}
_NAMED = {
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown"),
    *("insert", "delete", "backspace", "enter", "tab", "escape"),
    *(f"f{number}" for number in range(1, 25)),
}
_SIGNS = {
    " ": "space",
    "_": "underscore",
    "\\": "backslash",
    "/": "slash",
    "]": "right_square_bracket",
    "^": "circumflex_accent",
    ",": "comma",
    ".": "full_stop",
    ";": "semicolon",
    "'": "apostrophe",
    "-": "minus",
    "=": "equals_sign",
    "@": "@",
}
_TWINS = {"ctrl+m": "Enter", "ctrl+i": "Tab", "ctrl+h": "Backspace"}


def options(name: str) -> dict[str, str]:
    """The values and their labels, for a setting that is one of a few."""
    if name == "theme":
        return {theme: theme for theme in theme_names()}
    return {"cards": CARD_MODES, "focus_cards": CARD_MODES, "language": LANGUAGES}.get(name, {})


def read_value(name: str, value: object) -> object:
    if name not in SETTINGS:
        raise Refusal(f"There is no setting called “{name}”.{suggestion(name, SETTINGS)}")
    kind = type(getattr(Preferences, name))
    if name == "language":
        return read_language(str(value))
    if allowed := options(name):
        for option in allowed:
            if option.casefold() == str(value).strip().casefold():
                return option
        raise Refusal(f"{name} must be one of {', '.join(allowed)}.")
    if kind is int and not (type(value) is int and value in WIDTHS):
        raise Refusal(f"{name} must be a number from {WIDTHS[0]} to {WIDTHS[-1]}.")
    if type(value) is not kind:
        raise Refusal(f"{name} must be {'true or false' if kind is bool else 'text in quotes'}.")
    return value


def read_key(text: str) -> str:
    """A key as the terminal names it, from “Ctrl+G”, “^G” or “shift + ctrl + left”."""
    spelled = "".join(text.split()).lower()
    if spelled.startswith("^") and len(spelled) > 1:
        spelled = f"ctrl+{spelled[1:]}"
    *modifiers, name = spelled.split("+")
    name = _SIGNS.get(name) or _ALIASES.get(name, name)
    types = name in _SIGNS.values() or (len(name) == 1 and name.isalnum())
    if not (types or name in _NAMED) or not set(modifiers) <= set(_MODIFIERS):
        raise Refusal(f"“{text}” is not a key: write it like ctrl+g, f11 or alt+left.")
    if types and set(modifiers) <= {"shift"}:
        raise Refusal(f"“{text}” is needed for typing: add Ctrl or Alt.")
    key = "+".join([*sorted(set(modifiers)), name])
    if key in _TWINS:
        raise Refusal(f"Terminals send “{text}” as {_TWINS[key]}, so choose another key.")
    return key
