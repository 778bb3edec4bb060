"""Finding the Hunspell dictionaries that are on this computer. We ship none: each has its own licence."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from journal_tui.paths import config_folder
from journal_tui.prose.languages import language_code, language_name

_WORD_LISTS = ("ar", "de", "en", "es", "eu", "fa", "fr", "it", "lv", "nl", "pt", "ru")
"""The languages for which pyspellchecker has one."""
_UNSPACED = ("zh", "ja", "th", "lo", "km", "my")
"""Nothing in their text shows where a word ends, so no dictionary would help."""
_BOTH = {"en": ("en-US", "en-GB"), "pt": ("pt-PT", "pt-BR")}
"""With no region named, either spelling is right."""
_NAME = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}))?(?:[-_. ].*)?", re.IGNORECASE)
_SYSTEM = {
    "linux": (
        "~/.local/share/hunspell",
        "/usr/local/share/hunspell",
        "/usr/share/hunspell",
        "/usr/share/myspell",
        "/usr/share/myspell/dicts",
        "~/.config/libreoffice/*/user/uno_packages/cache/uno_packages/*/**",
        "/usr/lib*/libreoffice/share/extensions/dict-*/**",
        "/opt/libreoffice*/share/extensions/dict-*/**",
        "/snap/libreoffice/current/lib/libreoffice/share/extensions/dict-*/**",
        "/var/lib/flatpak/runtime/org.libreoffice.*.Locale/*/*/active/files/*/share/*/extensions/dict-*/**",
    ),
    "darwin": (
        "~/Library/Spelling",
        "/Library/Spelling",
        "/opt/homebrew/share/hunspell",
        "~/Library/Application Support/LibreOffice/*/user/uno_packages/cache/uno_packages/*/**",
        "/Applications/LibreOffice.app/Contents/Resources/extensions/dict-*/**",
    ),
    "win32": (
        "%APPDATA%/LibreOffice/*/user/uno_packages/cache/uno_packages/*/**",
        "%ProgramFiles%/LibreOffice*/share/extensions/dict-*/**",
        "%ProgramFiles(x86)%/LibreOffice*/share/extensions/dict-*/**",
    ),
}


class Sources(NamedTuple):
    """What a language's spelling is checked against."""

    language: str
    dictionaries: tuple[Path, ...]
    """Each is a `.dic` file, with its `.aff` beside it."""
    has_word_list: bool

    @property
    def is_poor(self) -> bool:
        """Only English has so few forms of a word that a list holds them."""
        return not self.dictionaries and self.language.partition("-")[0] not in ("en", *_UNSPACED)

    @property
    def summary(self) -> str:
        return "dictionary" if self.dictionaries else "word list" if self.has_word_list else "no spelling"

    def advice(self) -> str:
        name, code = language_name(self.language).partition(",")[0], self.language.partition("-")[0]
        lack = "many right words are underlined" if self.has_word_list else "spelling isn't checked"
        if not has_hunspell():
            return f"Hunspell isn't installed for this Python, so in {name} {lack}."
        package = f"the hunspell-{code} package" if sys.platform == "linux" else "it with LibreOffice"
        return (
            f"With no {name} dictionary, {lack}. Install {package}, "
            f"or put its .aff and .dic files in {config_folder()}."
        )


class Installed:
    """One look through the folders."""

    def __init__(self) -> None:
        own = [*_in(config_folder(), "*.dic"), *_in(config_folder(), "dictionaries/**/*.dic")]
        self._shelves = [_by_language(paths) for paths in (own, list(_of_system())) if has_hunspell()]

    def sources(self, language: str) -> Sources:
        if language.partition("-")[0] in _UNSPACED:
            return Sources(language, (), False)
        found = (self._best(wanted) for wanted in _BOTH.get(language, (language,)))
        return Sources(
            language, tuple(dict.fromkeys(filter(None, found))), language.partition("-")[0] in _WORD_LISTS
        )

    def _best(self, wanted: str) -> Path | None:
        """The writer's own comes first. Another region's is better than none, except in English."""
        code = wanted.partition("-")[0]
        for shelf in self._shelves:
            if code == "en":
                choices = [wanted, "en"] if wanted == "en-US" else [wanted, "en-GB", "en"]
            else:
                regions = sorted(each for each in shelf if each.startswith(f"{code}-"))
                choices = [wanted, f"{code}-{code.upper()}", code, *regions]
            if path := next(filter(None, map(shelf.get, choices)), None):
                return path
        return None


def has_hunspell() -> bool:
    return find_spec("hunspell") is not None


def system_folders() -> list[str]:
    """As patterns."""
    usual = _SYSTEM.get(sys.platform, _SYSTEM["linux"])
    return [*filter(None, os.environ.get("DICPATH", "").split(os.pathsep)), *usual]


def _of_system() -> Iterator[Path]:
    for pattern in system_folders():
        with suppress(RuntimeError):  # no home folder
            folder = Path(os.path.expandvars(pattern)).expanduser()
            fixed = next(each for each in (folder, *folder.parents) if "*" not in str(each))
            yield from _in(fixed, str(folder.relative_to(fixed) / "*.dic"))


def _in(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(path for path in folder.glob(pattern) if path.with_suffix(".aff").is_file())
    except OSError:
        return []


def _by_language(paths: list[Path]) -> dict[str, Path]:
    """From names such as de_DE_frami, fr-classique, en-GB, Spanish or nl/index. The plainest name wins."""
    found: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: len(path.stem) > len("de_DE")):
        name = path.parent.name if path.stem == "index" else path.stem
        parts = _NAME.fullmatch(name)
        if code := language_code("-".join(filter(None, parts.groups())) if parts else name):
            found.setdefault(code, path)
    return found
