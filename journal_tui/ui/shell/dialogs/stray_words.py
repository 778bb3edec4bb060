"""Telling prose, typed into a dialog by a writer who wasn't looking, from a search or a name."""

from journal_tui.prose.words import count_words

INTO_TEXT = "ctrl+d"
"""The key that sends such words to the chapter."""

_PROSE_FROM = 3
_LONGEST_NAME = 7
"""Both in words."""


def is_sentence(text: str) -> bool:
    """It is no one's name, as “The Old Man of the Sea” and “Tom Reed Jr.” could be."""
    words, end = text.split(), text.rstrip().rstrip("\"'”’»」*_")[-1:]
    if end in tuple("。！？") or len(words) > _LONGEST_NAME:
        return True
    return end in tuple(".!?…") and any(word[0].islower() for word in words[1:])


def is_prose(text: str) -> bool:
    wordy = count_words(text) >= _PROSE_FROM and any(character.isalpha() for character in text)
    return wordy or is_sentence(text)
