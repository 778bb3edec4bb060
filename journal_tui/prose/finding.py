"""What typed text matches."""

import re

from journal_tui.prose.words import HAN_AND_KANA

_ALIKE = {character: f"[{group}]" for group in ("'‘’", '"“”') for character in group}
_NOTHING = "(?!)"


def pattern_for(text: str, whole_word: bool = False, match_case: bool = False) -> re.Pattern[str]:
    """A straight quote finds curly ones too. Han and kana have no spaces, so a word may end anywhere."""
    source = "".join(_ALIKE[each] if each in "'\"" else re.escape(each) for each in text) or _NOTHING
    if whole_word:
        letter = rf"[^\W_{HAN_AND_KANA}]"
        before = f"(?<!{letter})" if re.match(letter, text) else ""
        after = rf"(?!{letter}|[\u0300-\u036f])" if re.match(letter, text[-1:]) else ""
        source = before + source + after
    return re.compile(source, 0 if match_case else re.IGNORECASE)
