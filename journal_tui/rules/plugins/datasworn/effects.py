"""An outcome, as it has been read, in the engine's steps: what is sure is applied, and the rest offered."""

import re
from collections.abc import Iterable, Sequence

from journal_tui.rules.heading import Data
from journal_tui.rules.plugins.datasworn.book import Book, BookMove
from journal_tui.rules.plugins.datasworn.links import EMBEDDED, listed, plain, quoted, targets, verbatim
from journal_tui.rules.plugins.datasworn.outcomes import MATCH, Pick, Sentence, read_outcome
from journal_tui.rules.plugins.datasworn.phrases import Effect

_COSTS = {"lose-momentum": "momentum", "sacrifice-resources": "supply"}
"""The suffer moves that are no more than a loss on a meter."""
_LEGACY_OF_TRACK = {"vow": "quest", "expedition": "discoverie", "connection": "bond"}
_MARK_OR_ROLL = re.compile(r"you must (?:also )?mark [^.]* or roll on the")
_INSTEAD = re.compile(r"with a match, you may instead (\[.*)")


def _only(test: str, steps: list[Data], otherwise: Sequence[Data] = ()) -> list[Data]:
    return [{"when": test, "effects": steps, "else": list(otherwise)}] if test else steps


class Teller:
    def __init__(self, book: Book, move: BookMove, shared_steps: Data) -> None:
        self.book, self.move, self.shared_steps = book, move, shared_steps

    def outcome(self, text: str, more: Sequence[Data] = ()) -> list[Data]:
        """`more` are the mechanics' own steps for it, which come before what is left in doubt."""
        outcome = read_outcome(text, self.book.impacts, self.book.meters, self.move.roll != "none")
        instead = [step for step in outcome.steps if outcome.wanted == 1 and _INSTEAD.search(step.text)]
        sentences = [step for step in outcome.steps if step not in instead]
        quote = {"special": "quote", "note": verbatim(outcome.prose).replace(EMBEDDED, "")}
        steps = [quote, *self._sentences(sentences)]
        if outcome.wanted and self.move.group != "fate":
            options = {str(number): self._pick(number, pick) for number, pick in enumerate(outcome.picks, 1)}
            for number, step in enumerate(instead, len(options) + 1):
                pick = Pick(_INSTEAD.findall(step.text)[0], (step._replace(condition=None),))
                options[str(number)] = self._pick(number, pick) | {"when": "match"}
            options = (
                {key: option | {"when": True} for key, option in options.items()}
                if outcome.repeats
                else options
            )
            prompt = "{if(taken, 'Choose another', 'Choose one')}"
            notes = [verbatim(outcome.prose).split("\n")[0]]
            ask = {"id": "choice", "options": options, "prompt": prompt, "notes": notes}
            steps.append({"let": {"taken": "[]"}})
            if outcome.optional:
                steps.append(ask | {"offer": list(options), "picks": f"{outcome.wanted} + more-picks"})
            else:
                times = str(list(range(outcome.wanted)))
                steps.append({"each": times, "effects": [ask | {"choose": list(options)}]})
        return [*steps, *more, {"when": "not settled", "special": "adjust"}]

    def plainly(self, words: str) -> list[Data]:
        """For words that are nothing but stock phrases."""
        return self._sentences(read_outcome(words, self.book.impacts, self.book.meters).steps)

    def _pick(self, number: int, pick: Pick) -> Data:
        label, colon, detail = verbatim(pick.text).partition(": ")
        tests = [self._test(step) for step in pick.steps]
        return {
            "label": label if colon else label.rstrip("."),
            "about": detail,
            "when": f"not ({number} in taken)",
            "needs": {" or ".join(tests): "its condition isn't met"} if tests and all(tests) else {},
            "quiet": True,
            "effects": [
                {"let": {"taken": f"[taken, {number}]"}},
                {"tell": verbatim(pick.text)},
                *_only(f"not ({number} in held-back)", self._sentences(pick.steps)),
            ],
        }

    def _sentences(self, steps: Sequence[Sentence]) -> list[Data]:
        on_match = list(_allow_for_match(steps))
        if on_match == list(steps):
            return self._in_order(steps)
        return _only("match", self._in_order(on_match), self._in_order(steps))

    def _in_order(self, steps: Sequence[Sentence]) -> list[Data]:
        """An "otherwise" is judged by how things stood before its "if" took effect."""
        found, left = [], list(steps)
        while left:
            step, otherwise = left.pop(0), []
            reverse = step.condition and step.condition._replace(wanted=not step.condition.wanted)
            while reverse and left and left[0].condition == reverse:
                otherwise += _only(self._test(left[0]), self._sentence(left.pop(0)))
            found += _only(self._test(step), self._sentence(step), otherwise)
        return found

    def _test(self, step: Sentence) -> str:
        if step.condition is None:
            return ""
        key, wanted, on_asset = step.condition
        own = f"field({'patient' if _is_care(step) and not on_asset else 'me'}, {quoted(key)}) > 0"
        assets = f"any(assets-meant, field(it, {quoted(key)}).value)"
        test = f"{assets} or {own}" if key in self.book.impacts else assets
        test = "match" if key == MATCH else test if on_asset else own
        return f"({test})" if wanted else f"not ({test})"

    def _sentence(self, step: Sentence) -> list[Data]:
        # "Lose Momentum (-1)" is carried out here, so it isn't also a move to go on to.
        paid = {e.key for way in step.ways for e in way if e.kind == "meter" and e.amount < 0}
        linked = [lead for lead in self.book.linked(targets(step.text)) if _COSTS.get(lead) not in paid]
        leads = [{"special": "lead", "with": {"to": listed(linked)}}] if linked else []
        ways = {str(number): self._way(way) for number, way in enumerate(step.ways, 1)}
        options: Data = {key: way | {"needs": {}} for key, way in (ways | self._by_ones(step.text)).items()}
        doubt: Data = {"special": "doubt", "note": verbatim(step.text), "options": options}
        doubt |= {"when": "another-fight"} if "fight continues" in step.text else {}
        choice = {"choose": list(ways), "options": ways, "id": "cost", "prompt": verbatim(step.text)}
        if ways and _MARK_OR_ROLL.search(step.text) and self.book.tables(self.move.oracles):
            marks = {f"apply-{number}": way for number, way in ways.items()}
            options = marks | {"roll": self.shared_steps["roll-its-table"]}
            return [*leads, choice | {"choose": list(options), "options": options, "id": "adjust"}]
        if not (step.sure and ways):
            return leads if step.sure else [*leads, doubt]
        possible = " and ".join(way["when"] for way in ways.values())
        return leads + _only(possible, [choice] if len(ways) > 1 else ways["1"]["effects"], [doubt])

    def _by_ones(self, text: str) -> Data:
        """Steps of one, for whatever a sentence that isn't understood names."""
        found, words = {}, plain(text).casefold()
        for key in self.book.every_meter:
            if key in words and re.search(rf"\b{re.escape(key)}\b", words):
                found[f"{key}-up"] = self._way([Effect("one", key, 1)])
                found[f"{key}-down"] = self._way([Effect("one", key, -1)])
        if re.search(r"\d experience", words):
            found["xp-up"] = self._way([Effect("xp", "", 1)])
        return found

    def _way(self, effects: Sequence[Effect]) -> Data:
        """An option that has all of these effects."""
        parts = [self._effect(effect) for effect in effects]
        label = ", ".join(part["label"] for part in parts)
        return {
            "label": label[:1].upper() + label[1:],
            "about": "",
            "when": " and ".join(part["when"] for part in parts),
            "needs": {test: why for part in parts for test, why in part["needs"].items()},
            "likely": " or ".join(part["likely"] for part in parts),
            "quiet": True,
            "effects": [part["step"] for part in parts],
        }

    def _effect(self, effect: Effect) -> Data:
        """The shared step for its kind, with its `what` and `amount` written into the label and the tests."""
        kind, key = effect.kind, effect.key
        if kind in ("meter", "care", "one"):
            own = key in ("momentum", *self.book.meters)
            kind = kind.replace("one", "meter") if own else "named" if kind == "one" else "asset"
        elif kind == "legacy":
            stem = key or _LEGACY_OF_TRACK.get(self.move.track, "")
            key = next((legacy for legacy in self.book.legacies if stem and legacy.startswith(stem)), "")
        amount = f"at({list(effect.by_rank)}, track.rank.level)" if effect.by_rank else str(effect.amount)
        given, step = {"what": quoted(key), "amount": amount}, self.shared_steps[f"apply-{kind}"]

        def filled(source: str) -> str:
            return re.sub(r"\b(?:what|amount)\b", lambda name: given[name[0]], source)

        return {
            "label": filled(step["label"]),
            "when": f"({filled(step.get('when', 'true'))}){' and track' if effect.by_rank else ''}",
            "likely": filled(step.get("likely", "false")),
            "needs": {filled(test): why for test, why in step.get("needs", {}).items()},
            "step": {"do": f"apply-{kind}", "with": given | {"ranked": bool(effect.by_rank)}},
        }


def _is_care(step: Sentence) -> bool:
    return "under your care" in step.text or any(e.kind == "care" for way in step.ways for e in way)


def _allow_for_match(steps: Sequence[Sentence]) -> Iterable[Sentence]:
    """On a match, "mark progress twice" stands in for "mark progress". Other overlaps aren't sure."""
    special = [step for step in steps if step.condition and step.condition.key == MATCH]
    kinds = {effect[:2] for step in special if step.sure for way in step.ways for effect in way}
    for step in steps:
        overlap = {effect[:2] for way in step.ways for effect in way} & kinds
        if step in special or not overlap:
            yield step
        elif overlap <= {("progress", ""), ("clock", "")}:
            rest = (tuple(effect for effect in way if effect[:2] not in overlap) for way in step.ways)
            yield step._replace(ways=tuple(filter(None, rest)))
        else:
            yield step._replace(sure=False)
