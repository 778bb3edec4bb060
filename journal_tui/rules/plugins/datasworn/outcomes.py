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


class Step(NamedTuple):
    """One sentence. `ways` are its alternatives: all that a sure step with one way says is applied."""

    text: str
    ways: tuple[tuple[Effect, ...], ...] = ()
    sure: bool = True
    condition: Condition | None = None


class Pick(NamedTuple):
    text: str
    steps: tuple[Step, ...]


class Outcome(NamedTuple):
    prose: str
    """Its text, less the list of choices."""
    steps: tuple[Step, ...]
    picks: tuple[Pick, ...] = ()
    wanted: int = 0
    """How many of the picks to take."""
    optional: bool = False


MATCH = "match"
_BULLET = re.compile(r"\s*[*•-] +(.*)")
_SENTENCE_END = re.compile(r"(?<=[^.]\.) +(?=[A-Z\[])")
_ASIDE = re.compile(
    r" \((?:[^()]*if unsure|not a progress move|if not already epic|your choice|or [^()]*|"
    r"if currently unmarked)\)"
)
_OPENING = re.compile(r"on a (?:strong hit|weak hit|miss|hit)( with a match)?, ")
_CHOOSE = re.compile(r"\bchoose (up to )?(one|two|three)\b( or more)?")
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


def read_outcome(
    text: str, impacts: Collection[str], meters: Collection[str], triggered: bool = False
) -> Outcome:
    """With `triggered`, a "when" is the move's own trigger and so means now."""
    reader = _Reader(impacts, meters, triggered)
    lines = [line for line in text.split("\n") if line.strip()]
    bullets = [found[1] for line in lines if (found := _BULLET.fullmatch(line))]
    paragraphs = [line for line in lines if not _BULLET.fullmatch(line)]
    steps = [step for paragraph in paragraphs for step in reader.paragraph(paragraph)]
    asking = next((step for step in steps if _CHOOSE.search(step.text.casefold())), None)
    if asking is None or not bullets:
        listed = [step for bullet in bullets for step in reader.bullet(bullet, doubtful=True)]
        return Outcome(text, (*steps, *listed))
    wording = _CHOOSE.search(asking.text.casefold())
    assert wording is not None
    paragraph = _ASIDE.sub("", plain(next(line for line in paragraphs if asking.text in line)).casefold())
    optional = bool(
        wording[1]
        or wording[3]
        or re.search(r"\bmay\b|(?:^|\. )if (?![^.]*, envision)", paragraph[: paragraph.index("choose")])
    )
    picks = tuple(Pick(bullet, tuple(reader.bullet(bullet))) for bullet in bullets)
    count = len(picks) if wording[3] else count_of(wording[2])
    return Outcome("\n".join(paragraphs), tuple(steps), picks, count, optional)


def read_loosely(text: str, impacts: Collection[str], meters: Collection[str]) -> Outcome:
    """For a move with no roll, where everything hangs on the fiction and so nothing is sure."""
    outcome = read_outcome(text, impacts, meters, triggered=True)
    steps = tuple(step._replace(sure=step.sure and not step.ways) for step in outcome.steps)
    return outcome._replace(steps=steps, optional=True)


def _is_fork(first: Step, second: Step) -> bool:
    """After "If A, this. Otherwise, that", one of the two must happen, so the writer is asked which."""
    return (
        first.text.startswith("If ")
        and second.text.startswith("Otherwise, ")
        and all(
            len(step.ways) == 1 and not step.condition and " may " not in step.text
            for step in (first, second)
        )
    )


class _Reader:
    def __init__(self, impacts: Collection[str], meters: Collection[str], triggered: bool) -> None:
        self.triggered = triggered
        self.impacts = impacts
        self.meters = meters

    def bullet(self, text: str, doubtful: bool = False) -> list[Step]:
        label, colon, rest = text.partition(": ")
        named = colon and "." not in label and not _MECHANICAL.search(label.casefold())
        return self.paragraph(rest if named else text, doubtful)

    def paragraph(self, text: str, doubtful: bool = False) -> list[Step]:
        """After an "if" that only the fiction can settle, the rest of the paragraph may hang on it."""
        steps: list[Step] = []
        for sentence in _SENTENCE_END.split(text.strip()):
            words = _ASIDE.sub("", plain(sentence).casefold().replace("’", "'").replace("−", "-")).rstrip(
                ". "
            )
            condition, words = self._condition(words, steps[-1].condition if steps else None)
            step = self._step(sentence, words, condition, doubtful)
            if steps and _is_fork(steps[-1], step):
                step = Step(f"{steps[-1].text} {step.text}", (*steps.pop().ways, *step.ways))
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
        state = re.match(
            r"if (you are|you have the|your vehicle is) (not )?([a-z ]+?)(?: condition)?, ", words
        )
        if state and (key := state[3].replace(" ", "-")) in self.impacts:
            rest = re.sub(r"\bclear (?:the impact|it)\b", f"clear {state[3]}", words[state.end() :])
            return Condition(key, not state[2], "vehicle" in state[1]), rest
        level = re.match(
            r"if your (companion's )?(\w+) is (greater than |not )?0, |if you are at 0 (\w+), ", words
        )
        if level:
            key = level[2] or level[4]
            return Condition(key, bool(level[3]), bool(level[1]) or key not in self.meters), words[
                level.end() :
            ]
        return None, words

    def _step(self, text: str, words: str, condition: Condition | None, doubtful: bool) -> Step:
        if words.startswith(("when ", "whenever ")) and not self.triggered:  # it is about some later moment
            return Step(text, condition=condition)
        words = re.sub(
            r"((take|suffer) [+-]\d \w+) or (?=[+-]\d)", r"\1 or \2 ", words.removeprefix("choose one: ")
        )
        words = re.sub(r"\bmark (\w+) or (?=\w)(?!roll)", r"mark \1 or mark ", words)
        effects, rest = find_effects(words, self.impacts)
        if not effects:
            return Step(text, (), not _MECHANICAL.search(rest), condition)
        if _PER_UNIT.search(rest):
            return Step(text, (), False, condition)
        ways, waiting = [], iter(effects)
        for part in re.split(r"\bor\b", rest):
            ways.append(tuple(next(waiting) for _ in range(part.count(TAKEN))))
        # An "or" inside the story's own words, before the last clause, doesn't make what follows a choice.
        open_or = re.search(rf"{TAKEN},? or (?!(?:you )?{TAKEN})|\bor (?:you )?{TAKEN}", rest) and not all(
            ways
        )
        cares = any(effect.kind == "care" for effect in effects)
        sure = not (doubtful or cares or open_or or _HEDGE.search(rest) or _MECHANICAL.search(rest))
        return Step(text, tuple(filter(None, ways)), sure, condition)
