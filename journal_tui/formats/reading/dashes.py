"""Telling dialogue that is set with dashes from a list."""

import re
from collections.abc import Callable
from typing import NamedTuple

SPEECH_DASH = "— "

Guesser = Callable[[str, bool, str], bool]
"""Has the last word, given the kind of guess, the likely answer and an example."""

_DASH_LINES = re.compile(r"(?:^-[ \t\xa0]+(?![- \t]*$).*\n?)+", re.M)
_SENTENCE = re.compile(r"[*_\"“«¿¡….\s]*+(?![a-zа-яà-ÿ])\w.*[.!?…:—。！？][*_\"”»)\s]*$", re.S)
_ONLY_IN_LISTS = re.compile(r"\[.\] |\*\*[^*]+(?::\*\*|\*\* ?[:—–-])|\[\[[^\]]+\]\]\s*$|https?://")
_VOICE = re.compile(r"[?!…？！]|\.\.\.")
_WHO_SPOKE = re.compile(
    r"[,?!…] (?:\w+ ){0,2}(?:said|asked|replied|answered|whispered|shouted|cried|muttered)\b"
    r"|[,?!…] (?:dit|fit|demand[ae]|répondi?t?|repri?t|murmur[ae]|cri[ae]|s[’']écria|ajout[ae])\b"
    r"|\s[-–—]+ ?(?:dijo|pregunt|respond|contest|disse|pergunt|chiese|rispose|сказа|спроси|ответи|powiedzia"
    r"|zapyta|spyta|odpar|sa\b|sade\b|sanoi|mondta|dedi)"
)
_ENGLISH = re.compile(r"\b(?:the|and|of|to|is|was|you|she|it|with|who|what|why|how|not)\b", re.I)
_ADDRESSED = re.compile(r"\b(?:you|your|I|me)\b", re.I)
_SAMPLE = 20_000


class DashRun(NamedTuple):
    """Lines in a row that start with a dash."""

    lines: list[str]
    """Without it."""
    before: str
    """The line that leads up to them."""
    long_dash: bool = False


def with_dialogue(text: str, guess: Guesser) -> str:
    found = list(_DASH_LINES.finditer(text)) if "\n-" in text or text.startswith("-") else []
    # One with lines indented under it is an outline.
    found = [each for each in found if not re.match(r"[ \t]+[-+*] ", text[each.end() : each.end() + 20])]
    runs = [
        DashRun(
            [line[1:].strip() for line in each[0].splitlines()],
            text[max(0, each.start() - 200) : each.start()].rstrip().rpartition("\n")[2],
        )
        for each in found
    ]
    parts, at = [], 0
    for each, run, is_speech in zip(found, runs, speeches(runs, text, guess), strict=True):
        if is_speech:
            apart = text[max(0, each.start() - 2) : each.start()] in ("", "\n\n") or run.before.startswith(
                "#"
            )
            said = ("\n\n" if apart else "\n").join(SPEECH_DASH + line for line in run.lines)
            parts += [text[at : each.start()], said, "\n" if each[0].endswith("\n") else ""]
            at = each.end()
    return "".join([*parts, text[at:]])


def surely_lists(text: str) -> str:
    """An export might take a hyphen for dialogue after all, but never an asterisk."""
    return _DASH_LINES.sub(lambda run: re.sub("(?m)^-", "*", run[0]), text)


def speeches(runs: list[DashRun], text: str, guess: Guesser) -> list[bool]:
    """Which are dialogue. One that surely is speaks for the others in its file."""
    if not runs:
        return []
    sample = text[:_SAMPLE]
    english = len(_ENGLISH.findall(sample)) * 14 >= len(sample.split())
    possible = [run.long_dash or _are_sentences(run.lines) for run in runs]
    sure = [may and _is_speech(run, english) for run, may in zip(runs, possible, strict=True)]
    usual = any(sure) or (not english and re.search(r"(?m)^[—–]", sample) is not None)
    found = []
    for run, may, must in zip(runs, possible, sure, strict=True):
        likely = must or (may and usual and not _is_introduced(run, english))
        is_list = any(map(_ONLY_IN_LISTS.match, run.lines))
        found.append(not is_list and guess("dialogue", likely, f"- {run.lines[0]}"))
    return found


def _are_sentences(lines: list[str]) -> bool:
    return 3 * sum(_SENTENCE.match(line) is not None for line in lines) >= 2 * len(lines)


def _is_speech(run: DashRun, english: bool) -> bool:
    said = "\n".join(run.lines)
    if _WHO_SPOKE.search(said) or (run.long_dash and _are_sentences(run.lines)):
        return True
    if not _VOICE.search(said) or _is_introduced(run, english):
        return False
    return not english or _ADDRESSED.search(said) is not None


def _is_introduced(run: DashRun, english: bool) -> bool:
    """Elsewhere, a colon leads into speech as often as into a list."""
    if not run.before.rstrip("*_ ").endswith(":"):
        return False
    return english or not any(map(_VOICE.search, run.lines))
