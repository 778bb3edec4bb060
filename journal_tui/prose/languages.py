"""Languages, by their codes: `de`, `pt-BR`, `zh-Hant`."""

import re
from collections.abc import Mapping
from typing import TypeVar

from journal_tui.errors import Refusal, suggestion

T = TypeVar("T")

LANGUAGES = {
    "en": "English, British or American",
    "en-US": "English, American",
    "en-GB": "English, British",
    "ar": "Arabic",
    "eu": "Basque",
    "bg": "Bulgarian",
    "ca": "Catalan",
    "zh": "Chinese",
    "zh-TW": "Chinese, traditional",
    "hr": "Croatian",
    "cs": "Czech",
    "da": "Danish",
    "nl": "Dutch",
    "et": "Estonian",
    "fi": "Finnish",
    "fr": "French",
    "de": "German",
    "de-CH": "German, Swiss",
    "de-1901": "German, old spelling",
    "el": "Greek",
    "he": "Hebrew",
    "hi": "Hindi",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "lv": "Latvian",
    "lt": "Lithuanian",
    "nb": "Norwegian",
    "fa": "Persian",
    "pl": "Polish",
    "pt": "Portuguese",
    "pt-BR": "Portuguese, Brazilian",
    "ro": "Romanian",
    "ru": "Russian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "es": "Spanish",
    "sv": "Swedish",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "vi": "Vietnamese",
}
"""Those that are offered by name. Any other code is taken too."""

_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*")


def language_code(typed: str) -> str | None:
    """In its usual form, from a code in any letter case, with `-` or `_`, or from an English name."""
    plain = typed.strip().lower().replace("_", "-")
    if not _CODE.fullmatch(plain):
        names = ((code, name.lower()) for code, name in LANGUAGES.items())
        return next((code for code, name in names if plain in (name, name.partition(",")[0])), None)
    first, *rest = plain.split("-")
    return "-".join([first, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def read_language(typed: str) -> str:
    if (code := language_code(typed)) is None:
        hint = suggestion(typed, LANGUAGES.values())
        raise Refusal(f"“{typed}” is not a language code such as en, de or pt-BR.{hint}")
    return code


def for_language(table: Mapping[str, T], code: str) -> T | None:
    """The entry for `de-AT`, or failing that for `de`."""
    while code and code not in table:
        code = code.rpartition("-")[0]
    return table.get(code)


def language_name(code: str) -> str:
    if code in LANGUAGES:
        return LANGUAGES[code]
    wider = for_language(LANGUAGES, code)
    return f"{wider.partition(',')[0]} ({code})" if wider else code
