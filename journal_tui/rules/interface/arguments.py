"""Reading the strings that `--set KEY=VALUE` and the app's forms give."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from journal_tui.errors import Refusal, suggestion
from journal_tui.prose.text import clean_line

Pairs = Sequence[tuple[str, str]]
"""Keys in lower case with their values, in the order given. A key may repeat."""

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", ""), False
)
LARGEST = 1_000_000_000
REPEAT = "\n"
"""Stands between the values of a repeated key in a request's settings. No value holds it."""


def read_pairs(settings: Iterable[str]) -> Pairs:
    pairs = []
    for setting in settings:
        key, equals, value = clean_line(setting).partition("=")
        if not equals or not key.strip():
            raise Refusal(f"A setting is written KEY=VALUE, and “{setting}” is not.")
        pairs.append((key.strip().lower(), value.strip()))
    return pairs


def as_settings(pairs: Pairs) -> dict[str, str]:
    return {key: REPEAT.join(value for name, value in pairs if name == key) for key in dict(pairs)}


def read_flag(key: str, value: str) -> bool:
    try:
        return _FLAGS[value.strip().casefold()]
    except KeyError:
        raise Refusal(f"{key} must be true or false, not “{value}”.") from None


def read_number(
    key: str,
    value: str,
    low: int | None = None,
    high: int | None = None,
    words: Mapping[str, int] | None = None,
) -> int:
    """`words` are names for numbers, by their slugs."""
    try:
        number = words[slug(value)] if words and slug(value) in words else int(value.replace("−", "-"))
    except ValueError:
        named = f" or one of {', '.join(words)}" if words else ""
        raise Refusal(f"{key} must be a whole number{named}, not “{value}”.") from None
    low, high = -LARGEST if low is None else low, LARGEST if high is None else high
    if number < low:
        raise Refusal(f"{key} must be at least {low}, not {number}.")
    if number > high:
        raise Refusal(f"{key} must be at most {high}, not {number}.")
    return number


def read_choice(key: str, value: str, known: Collection[str]) -> str:
    """The member of `known` that is meant, in any letter case and with spaces for hyphens."""
    for candidate in known:
        if slug(candidate) == slug(value):
            return candidate
    raise Refusal(f"“{value}” is not a possible {key} here.{hint(value, known)}")


def hint(given: str, known: Collection[str]) -> str:
    """What was probably meant; failing that, what is possible."""
    return suggestion(given, known) or (f" Choose from {', '.join(known)}." if 0 < len(known) <= 24 else "")


def check_keys(keys: Iterable[str], known: Collection[str], subject: str) -> None:
    for key in keys:
        if key not in known:
            advice = suggestion(key, known) or (f" It takes {', '.join(known)}." if known else "")
            raise Refusal(f"{subject} has no setting “{key}”.{advice}")


def slug(text: str) -> str:
    return "-".join(text.casefold().replace("_", " ").split())
