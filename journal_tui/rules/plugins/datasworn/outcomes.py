"""Reads an outcome's prose into steps. A step is sure only if all that is mechanical in it is understood."""

import re
from collections.abc import Collection
from typing import NamedTuple

from journal_tui.rules.plugins.datasworn.links import plain
from journal_tui.rules.plugins.datasworn.phrases import TAKEN, Effect, count_of, find_effects


class Condition(NamedTuple):
    """That an impact is marked, that a meter is above zero, or that the dice match; or the reverse."""

    key: str
    wanted: bool
    asset: bool = False


class Sentence(NamedTuple):
    """One sentence. `ways` are its alternatives: all that a sure step with one way says is applied."""

    text: str
    ways: tuple[tuple[Effect, ...], ...] = ()
    sure: bool = True
    condition: Condition | None = None


class Pick(NamedTuple):
    text: str
    steps: tuple[Sentence, ...]


class ReadOutcome(NamedTuple):
    prose: str
    """Its text, less the list of choices."""
    steps: tuple[Sentence, ...]
    picks: tuple[Pick, ...] = ()
    wanted: int = 0
    """How many of the picks to take."""
    optional: bool = False
    repeats: bool = False


MATCH = "match"
_BULLET = re.compile(r"\s*[*•-] +(.*)")
SENTENCE_END = re.compile(r"(?<=[^.]\.) +(?=[A-Z\[])")
_ASIDE = re.compile(
    r" \((?:[^()]*if unsure|not a progress move|if not already epic|your choice|or [^()]*|"
    r"if currently unmarked)\)"
)
_OPENING = re.compile(r"on a (?:strong hit|weak hit|miss|hit)( with a match)?, ")
_MARKED = re.compile(r"if (you are|you have the|your vehicle is) (not )?([a-z ]+?)(?: condition)?, ")
_LEVEL = re.compile(r"if your (companion's )?(\w+) is (greater than |not )?0, |if you are at 0 (\w+), ")
_CHOOSE = re.compile(r"\bchoose (up to )?(one|two|three)\b( or more)?( twice)?")
_HEDGE = re.compile(
    r"\b(?:if|may|can|when|whenever|unless|until|instead|otherwise|each|every|per|up to|not mark|next time|"
    r"once|either|while|before|after|to gain|do it|allies)\b"
)
_GOVERNS = re.compile(
    r"(?:then,? |but )?(?:if|when|whenever|until|otherwise|alternatively|once)\b|.*\byou may\b"
)
_MECHANICAL = re.compile(
    r"[+-]\d|\b(?:momentum|ticks?|experience|segments?|mark(?! the reward)|inflict|discard|reroll|points?)\b|"
    r"\b(?:clear (?:it|the|a|all)|set your|(?:take|suffer) [+-])"
)
_PER_UNIT = re.compile(r"\b(?:for each|for every|equal to)\b")
_PLAINER = {
    r"^choose one: ": "",
    r"((take|suffer) [+-]\d \w+ (?:or|and)) (?=[+-]\d)": r"\1 \2 ",
    r"take (\+\d) (\w+) or take \1 (\w+), or (\+\d) to each": (
        r"take \1 \2 or take \1 \3 or take \4 \2, take \4 \3"
    ),
    r"\bmark (\w+) as normal": r"mark \1",
    r"you don't need to mark": "clear",  # as running out has marked it already
    r"\bmark (\w+) or (?=\w)(?!roll)": r"mark \1 or mark ",
    r"up to \+2 (\w+), but suffer -1 (\w+) for each": r"+1 \1, suffer -1 \2 or may take +2 \1, suffer -2 \2",
}


def read_outcome(
    text: str, impacts: Collection[str], meters: Collection[str], rolled: bool = True
) -> ReadOutcome:
    """In a move that isn't `rolled`, everything hangs on the fiction and so nothing is sure."""
    reader = _Reader(impacts, meters, rolled)
    lines = [line for line in text.split("\n") if line.strip()]
    bullets = [found[1] for line in lines if (found := _BULLET.fullmatch(line))]
    paragraphs = [line for line in lines if not _BULLET.fullmatch(line)]
    steps = [step for paragraph in paragraphs for step in reader.paragraph(paragraph)]
    steps = [step if rolled or not step.ways else step._replace(sure=False) for step in steps]
    asking = next((step for step in steps if _CHOOSE.search(step.text.casefold())), None)
    if asking is None or not bullets:
        listed = [step for bullet in bullets for step in reader.bullet(bullet, doubtful=True)]
        return ReadOutcome(text, (*steps, *listed))
    wording = _CHOOSE.search(asking.text.casefold())
    assert wording is not None
    paragraph = _ASIDE.sub("", plain(next(line for line in paragraphs if asking.text in line)).casefold())
    hedged = re.search(r"\bmay\b|(?:^|\. )if (?![^.]*, envision)", paragraph[: paragraph.index("choose")])
    optional = bool(wording[1] or wording[3] or hedged or not rolled)
    picks = tuple(Pick(bullet, tuple(reader.bullet(bullet))) for bullet in bullets)
    count = len(picks) if wording[3] else count_of((wording[4] or wording[2]).strip())
    prose = [line for line in paragraphs if re.search(r"[.:]", line) or asking.text in line]  # no headings
    return ReadOutcome("\n".join(prose), tuple(steps), picks, count, optional, bool(wording[4]))


def _is_fork(first: Sentence, second: Sentence) -> bool:
    """After "If A, this. Otherwise, that", one of the two must happen, so the writer is asked which."""
    bare = all(
        len(each.ways) == 1 and not each.condition and " may " not in each.text for each in (first, second)
    )
    return bare and first.text.startswith("If ") and second.text.startswith("Otherwise, ")


class _Reader(NamedTuple):
    impacts: Collection[str]
    meters: Collection[str]
    rolled: bool

    def bullet(self, text: str, doubtful: bool = False) -> list[Sentence]:
        label, colon, rest = text.partition(": ")
        named = colon and "." not in label and not _MECHANICAL.search(label.casefold())
        headed = [step for step in self.paragraph(label, doubtful=True) if named and step.ways]
        picked = re.sub(r"^If you (?:are in need|need)[^.]*\. ", "", text)  # picking it says that it is so
        return headed + self.paragraph(rest if named else picked, doubtful)

    def paragraph(self, text: str, doubtful: bool = False) -> list[Sentence]:
        """After an "if" that only the fiction can settle, the rest of the paragraph may hang on it."""
        steps: list[Sentence] = []
        for sentence in SENTENCE_END.split(text.strip()):
            words = plain(sentence).casefold().replace("’", "'").replace("−", "-")
            words = _ASIDE.sub("", words).rstrip(". ")
            condition, words = self._condition(words, steps[-1].condition if steps else None)
            step = self._step(sentence, words, condition, doubtful)
            if steps and _is_fork(steps[-1], step):
                step = Sentence(f"{steps[-1].text} {step.text}", (*steps.pop().ways, *step.ways))
            steps.append(step)
            doubtful = doubtful or bool(_GOVERNS.match(words))
        return steps

    def _condition(self, words: str, previous: Condition | None) -> tuple[Condition | None, str]:
        if opening := _OPENING.match(words):
            words = words[opening.end() :]
            if opening[1]:
                return Condition(MATCH, True), words
        if previous and words.startswith("otherwise, "):
            return previous._replace(wanted=not previous.wanted), words.removeprefix("otherwise, ")
        if (state := _MARKED.match(words)) and (key := state[3].replace(" ", "-")) in self.impacts:
            rest = re.sub(r"\bclear (?:the impact|it)\b", f"clear {state[3]}", words[state.end() :])
            return Condition(key, not state[2], "vehicle" in state[1]), rest
        if level := _LEVEL.match(words):
            key, rest = level[2] or level[4], words[level.end() :]
            return Condition(key, bool(level[3]), bool(level[1]) or key not in self.meters), rest
        return None, words

    def _step(self, text: str, words: str, condition: Condition | None, doubtful: bool) -> Sentence:
        if words.startswith(("when ", "whenever ")) and self.rolled:  # a later moment, and not the trigger
            return Sentence(text, condition=condition)
        for pattern, plainer in _PLAINER.items():
            words = re.sub(pattern, plainer, words)
        effects, rest = find_effects(words, self.impacts)
        if not effects:
            return Sentence(text, (), not _MECHANICAL.search(rest), condition)
        if _PER_UNIT.search(rest):
            return Sentence(text, (), False, condition)
        ways, waiting = [], iter(effects)
        for part in re.split(r"\bor\b", rest):
            ways.append(tuple(next(waiting) for _ in range(part.count(TAKEN))))
        # An "or" inside the story's own words, before the last clause, doesn't make what follows a choice.
        open_or = not all(ways) and re.search(
            rf"{TAKEN},? or (?!(?:you )?{TAKEN})|\bor (?:you )?{TAKEN}", rest
        )
        optional = any(effect.kind in ("care", "discard") for effect in effects)
        sure = not (doubtful or optional or open_or or _HEDGE.search(rest) or _MECHANICAL.search(rest))
        return Sentence(text, tuple(filter(None, ways)), sure, condition)
