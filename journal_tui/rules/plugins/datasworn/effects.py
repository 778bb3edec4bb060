"""An outcome, as it has been read, in the engine's steps: what is sure is applied, and the rest offered."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from journal_tui.prose.phrases import capital
from journal_tui.rules.plugins.datasworn.book import TABLE, Book, Move
from journal_tui.rules.plugins.datasworn.links import EMBEDDED, Data, plain, quoted, targets, verbatim
from journal_tui.rules.plugins.datasworn.outcomes import MATCH, Outcome, Pick, Step
from journal_tui.rules.plugins.datasworn.phrases import Effect

Way = Sequence[Effect]

COSTS = {"lose-momentum": "momentum", "sacrifice-resources": "supply"}
"""The suffer moves that are no more than a loss on a meter."""
_LEGACY_OF_TRACK = {"vow": "quest", "expedition": "discoverie", "connection": "bond"}
_MARK_OR_ROLL = re.compile(r"you must (?:also )?mark [^.]* or roll on the")
_INSTEAD = re.compile(r"with a match, you may instead (\[.*)")
_ON_TRACK = {
    "restart": ("clear all but one box", "restart"),
    "setback": ("roll to lose progress", "setback"),
    "rank": ("raise the rank", "raise-rank"),
    "bond": ("share a bond", "bond"),
}


def do(step: str, **given: Any) -> Data:
    return {"do": step, "with": {key.replace("_", "-"): value for key, value in given.items()}}


def _only(test: str, steps: list[Data], otherwise: Sequence[Data] = ()) -> list[Data]:
    return [{"when": test, "effects": steps, "else": list(otherwise)}] if test else steps


class Teller:
    def __init__(self, book: Book, move: Move) -> None:
        self.book, self.move = book, move

    def outcome(self, outcome: Outcome) -> list[Data]:
        instead = [step for step in outcome.steps if outcome.wanted == 1 and _INSTEAD.search(step.text)]
        sentences = [step for step in outcome.steps if step not in instead]
        steps = [*self.quote(outcome.prose), *self._sentences(sentences)]
        if outcome.wanted:
            options = {str(number): self._pick(number, pick) for number, pick in enumerate(outcome.picks, 1)}
            for number, step in enumerate(instead, len(options) + 1):
                pick = Pick(_INSTEAD.findall(step.text)[0], (step._replace(condition=None),))
                options[str(number)] = self._pick(number, pick) | {"when": "match"}
            prompt = "{if(taken, 'Choose another', 'Choose one')}"
            notes = [verbatim(outcome.prose).split("\n")[0]]
            ask = {"id": "choice", "options": options, "prompt": prompt, "notes": notes}
            steps.append({"let": {"taken": "[]"}})
            if outcome.optional:
                steps.append(ask | {"offer": list(options), "picks": outcome.wanted})
            else:
                times = str(list(range(outcome.wanted)))
                steps.append({"each": times, "effects": [ask | {"choose": list(options)}]})
        return [*steps, {"special": "adjust"}]

    def quote(self, text: str) -> list[Data]:
        return [{"special": "quote", "note": verbatim(text).replace(EMBEDDED, "")}]

    def follow(self, text: str, less: Collection[str] = ()) -> list[Data]:
        leads = {lead: 0 for lead in self.book.linked(targets(text)) if lead not in less}
        return [{"special": "lead", "with": leads}] if leads else []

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
                *self._sentences(pick.steps),
            ],
        }

    def _sentences(self, steps: Sequence[Step]) -> list[Data]:
        on_match = list(_allow_for_match(steps))
        if on_match == list(steps):
            return self._in_order(steps)
        return _only("match", self._in_order(on_match), self._in_order(steps))

    def _in_order(self, steps: Sequence[Step]) -> list[Data]:
        """An "otherwise" is judged by how things stood before its "if" took effect."""
        found, left = [], list(steps)
        while left:
            step, otherwise = left.pop(0), []
            reverse = step.condition and step.condition._replace(wanted=not step.condition.wanted)
            while reverse and left and left[0].condition == reverse:
                otherwise += _only(self._test(left[0]), self._sentence(left.pop(0)))
            found += _only(self._test(step), self._sentence(step), otherwise)
        return found

    def _test(self, step: Step) -> str:
        if step.condition is None:
            return ""
        key, wanted, on_asset = step.condition
        own = f"field({'patient' if _is_care(step) and not on_asset else 'me'}, {quoted(key)}) > 0"
        assets = f"any(assets-meant, field(it, {quoted(key)}).value)"
        test = f"{assets} or {own}" if key in self.book.impacts else assets
        test = "match" if key == MATCH else test if on_asset else own
        return f"({test})" if wanted else f"not ({test})"

    def _sentence(self, step: Step) -> list[Data]:
        # "Lose Momentum (-1)" is carried out here, so it isn't also a move to go on to.
        paid = {e.key for way in step.ways for e in way if e.kind == "meter" and e.amount < 0}
        leads = self.follow(step.text, less=[action for action, key in COSTS.items() if key in paid])
        ways = {str(number): self._way(way) for number, way in enumerate(step.ways, 1)}
        doubt = {"special": "doubt", "note": verbatim(step.text), "options": ways | self._by_ones(step.text)}
        doubt |= {"when": "another-fight"} if "fight continues" in step.text else {}
        if _is_care(step):
            doubt["with"] = {"likely": "not other or other.kind = 'pc'"}
        if (tables := self._tables()) and ways and _MARK_OR_ROLL.search(step.text):
            return [*leads, self._mark_or_roll(step, tables[0])]
        if not (step.sure and ways):
            return leads if step.sure else [*leads, doubt]
        for way, option in zip(step.ways, ways.values(), strict=True):
            option["needs"] = self._left_to_lose(way) if len(ways) > 1 else {}
        choice = {"choose": list(ways), "options": ways, "id": "cost", "prompt": verbatim(step.text)}
        possible = self._possible(effect for way in step.ways for effect in way)
        return leads + _only(possible, [choice] if len(ways) > 1 else ways["1"]["effects"], [doubt])

    def _tables(self) -> list[str]:
        return [key for oracle in self.move.oracles for key in self.book.tables(oracle)]

    def _mark_or_roll(self, step: Step, table: str) -> Data:
        options = {
            f"apply-{number}": self._way(way)
            | {"needs": {f"not field({quoted(e.key)}).value": "it is marked already" for e in way}}
            for number, way in enumerate(step.ways, 1)
        }
        rolling = [{"table": verbatim(table)}, {"let": {"_consulted": f"[{quoted(TABLE + table)}]"}}]
        options["roll"] = {"label": "Roll on the table", "about": "", "quiet": True, "effects": rolling}
        return {"choose": list(options), "options": options, "id": "adjust", "prompt": verbatim(step.text)}

    def _left_to_lose(self, way: Way) -> Data:
        """In a suffer move, a meter that is at 0 is no way to pay."""
        losses = [e for e in way if e.kind in ("meter", "asset") and e.amount < 0 and e.key != "momentum"]
        return {
            f"{'field' if self._is_own(e) else 'control'}({quoted(e.key)}) > 0": "none is left"
            for e in losses
            if self.move.group == "suffer"
        }

    def _by_ones(self, text: str) -> Data:
        """Steps of one, for whatever a sentence that isn't understood names."""
        found, words = {}, plain(text).casefold()
        for key in dict.fromkeys(("momentum", *self.book.meters, *self.book.asset_meters)):
            for amount in (1, -1) if key in words and re.search(rf"\b{re.escape(key)}\b", words) else ():
                found[f"{key}-{'up' if amount > 0 else 'down'}"] = way = self._way(
                    [Effect("meter", key, amount)]
                )
                if way["when"] is not True:
                    way["when"] += f" and any(assets-meant, field(it, {quoted(key)}))"
        return found | (
            {"xp-up": self._way([Effect("xp", "", 1)])} if re.search(r"\d experience", words) else {}
        )

    def _way(self, way: Way) -> Data:
        told = [self._effect(effect) for effect in way]
        return {
            "label": capital(", ".join(words for words, _ in told)),
            "about": "",
            "when": self._possible(way) or True,
            "quiet": True,
            "effects": [step for _, steps in told for step in steps],
        }

    def _possible(self, effects: Iterable[Effect]) -> str:
        """The test that the sheet has what they work on."""
        tests = []
        for effect in effects:
            if effect.kind in ("meter", "care", "asset", "set") and not self._is_own(effect):
                tests.append(f"control({quoted(effect.key)})")
            elif effect.kind == "legacy" and not self._legacy(effect):
                tests.append("false")
            elif effect.by_rank or effect.kind in (*_ON_TRACK, "wipe"):
                tests.append("(track or legacy)" if effect.kind == "wipe" else "track")
        return " and ".join(dict.fromkeys(tests))

    def _is_own(self, effect: Effect) -> bool:
        return effect.kind in ("meter", "care") and effect.key in ("momentum", *self.book.meters)

    def _legacy(self, effect: Effect) -> str:
        stem = effect.key or _LEGACY_OF_TRACK.get(self.move.track, "")
        return next((key for key in self.book.legacies if stem and key.startswith(stem)), "")

    def _effect(self, effect: Effect) -> tuple[str, list[Data]]:
        """In words, and in steps."""
        kind, key, name = effect.kind, quoted(effect.key), verbatim(effect.key.replace("-", " "))
        amount = f"at({list(effect.by_rank)}, track.rank.level)" if effect.by_rank else effect.amount
        signed = f"{{signed({amount})}}" if effect.by_rank else f"{amount:+}"

        def gain(target: str) -> list[Data]:
            return [{"gain": target, "amount": amount}]

        match kind:
            case "meter" | "care" if self._is_own(effect):
                return f"{signed} {name}", gain(f"field({'patient' if kind == 'care' else 'me'}, {key})")
            case "meter" | "care" | "asset":
                return f"{signed} {name}{' for the asset' if kind == 'asset' else ''}", gain(
                    f"control({key})"
                )
            case "set":
                return f"set {name} to {amount}", [
                    {"gain": f"control({key})", "amount": f"{amount} - control({key})"}
                ]
            case "rest":
                return f"{signed} {name}, for companions too", gain(f"[field({key}), controls({key})]")
            case "owe":
                return f"{name or 'a suffer move'} (-{amount})", self._owe(effect)
            case "forward":
                return f"{signed} on the next move", [do("advantage", amount=amount)]
            case "xp":
                return f"{signed} experience", gain(kind)
            case "legacy":
                legacy = self._legacy(effect)
                label = verbatim(self.book.legacies[legacy].label) if legacy else "legacy"
                ticks = "tick" if amount in (1, -1) else "ticks"
                return f"{signed} {ticks} of {label}", gain(f"field({quoted(legacy)})")
            case "position":
                return name, [do("take-position", taken_up=key)]
            case "mark" | "clear":
                who = "me" if kind == "mark" else "patient"
                return f"{kind} {name}", [do("set-impact", who=who, impact=key, marked=kind == "mark")]
            case "progress":
                return f"mark progress ×{amount}".removesuffix(" ×1"), [do("mark", times=amount)]
            case "harm":
                return "inflict harm", [do("inflict", more=amount)]
        words, step = _ON_TRACK.get(kind, ("clear the track", "wipe"))
        return words, [do(step)]

    def _owe(self, effect: Effect) -> list[Data]:
        """Without a key: any suffer move that the character could make."""
        steps = []
        for action, move in self.book.moves.items():
            if action == effect.key or (not effect.key and move.group == "suffer"):
                meters = [s.key for way in move.approaches for s in way.sources if s.kind == "control"]
                test = "" if effect.key else " and ".join(f"controls({quoted(key)})" for key in meters)
                steps += _only(test, [{"special": "lead", "with": {action: effect.amount}}])
        return steps


def _is_care(step: Step) -> bool:
    return "under your care" in step.text or any(e.kind == "care" for way in step.ways for e in way)


def _allow_for_match(steps: Sequence[Step]) -> Iterable[Step]:
    """On a match, "mark progress twice" stands in for "mark progress". Other overlaps aren't sure."""
    special = [step for step in steps if step.condition and step.condition.key == MATCH]
    kinds = {effect[:2] for step in special if step.sure for way in step.ways for effect in way}
    for step in steps:
        overlap = {effect[:2] for way in step.ways for effect in way} & kinds
        if step in special or not overlap:
            yield step
        elif overlap == {("progress", "")}:
            yield step._replace(
                ways=tuple(tuple(e for e in way if e.kind != "progress") for way in step.ways)
            )
        else:
            yield step._replace(sure=False)
