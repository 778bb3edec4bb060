"""A move's roll at the table: its form, its dice, and the offers that can still change it."""

from collections.abc import Callable, Mapping

from journal_tui.dice.features import marks_of
from journal_tui.dice.rolling import Fall, Rolled, roll_together
from journal_tui.dice.terms import FATE_DIE, Pool, pools, written
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine import asks, choosing, entering, modifiers
from journal_tui.rules.engine.attempts import AGAINST, CARD, DICE, FEATURES, VERSUS, Attempt, Showing
from journal_tui.rules.engine.decks import Card, Deck
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.expressions.values import Value, is_true
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.asking import ask_throws
from journal_tui.rules.interface.play import read_faces
from journal_tui.rules.interface.questions import Dice, Field, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import Modifier, Roll

MOST_THROWS = 50


def attempt_of(turn: Turn, key: str, scope: Scope | None = None) -> Attempt:
    rule = turn.rules.roll_of(key)
    cards = Deck(turn.supplies.decks(), rule.draw, turn.scene).left() if rule and rule.draw else []
    return Attempt(scope or turn.scope, key, turn.follow_up if len(turn.playing) == 1 else None, cards)


class Throw:
    """`retitle` is told the result's name whenever it changes. A `main` roll is the card's own."""

    def __init__(self, turn: Turn, key: str, main: bool, retitle: Callable[[str], None]) -> None:
        self.turn, self.key, self.main, self.retitle = turn, key, main, retitle
        self.attempt = attempt_of(turn, key)
        self.fallen: dict[str, Rolled] = {}
        self.card: Card | None = None
        self.forced = ""
        self.changed = False
        """Whether an offer has changed the dice or the total since they were shown."""

    def play(self, form: list[str]) -> Asking[None]:
        """`form` names the asks that can still be changed before the dice fall."""
        turn, rule = self.turn, self.attempt.rule
        known = turn.rules.asks_of(self.key)
        with turn.unwatched():
            ordered = sorted(form, key=lambda key: (key == "bonus", known[key].kind == "flag"))
            extras = tuple(field for key in ordered for field in asks.form_field(turn, key, known[key]))
            notes = self._notes()
        if rule.draw:
            (self.card,) = yield from Deck(turn.supplies.decks(), rule.draw, turn.scene).draw(
                turn.scene, 1, notes
            )
            turn.title.append(self.card.name)
        yield from self._throw({name: {} for name in self.attempt.terms}, rule.id, "Roll", notes, extras)
        for _ in range(MOST_THROWS):
            if not (rule.again and self._judge().holds(rule.again)):
                break
            self._show()
            turn.scene.say("A tie: roll again")
            yield from self._throw(
                {name: {} for name in self.attempt.terms}, "reroll", "A tie. Again, roll", notes
            )
        self._judge()
        turn.begin()
        for key in form:  # paid for only now, so that the form can be changed freely
            if known[key].effects and is_true(turn.scope.lookup(key)):
                yield from turn.run(known[key].effects)
        self._show()
        for prompt in (
            Deck(turn.supplies.decks(), rule.draw, turn.scene).prompts(self.card) if self.card else ()
        ):
            turn.scene.say(prompt, role="prompt")
        self._use_up()
        before, turn.throw = turn.throw, self.change
        try:
            yield from turn.run(rule.effects)
            yield from self._offers()
        finally:
            turn.throw = before

    def _notes(self) -> tuple[str, ...]:
        attempt, turn = self.attempt, self.turn
        fate = any(pool.die == FATE_DIE for term in attempt.terms.values() for pool in pools(term))
        using, against_using = map(attempt.scope.text, (attempt.rule.using, attempt.rule.against_using))
        notes = [
            f"{capital(attempt.rule.adds_to)}: {attempt.reasons}"
            if attempt.rule.adds_to and attempt.reasons
            else f"{using} {attempt.reasons}".strip(),
            f"against {turn.them}: {against_using} {self._late(AGAINST)}".strip()
            if attempt.two_sided
            else "",
            attempt.odds_words(),
            turn.follow_up.note if turn.follow_up else "",
            *attempt.foreseen(),
            *(line for note in attempt.rule.notes for line in attempt.scope.text(note).split("\n")),
            "Type a Fate die as -1, 0 or 1" if fate else "",
        ]
        return tuple(filter(None, notes))

    def _throw(
        self,
        kept: Mapping[str, Mapping[int, Fall]],
        key: str,
        verb: str,
        notes: tuple[str, ...] = (),
        extras: tuple[Field, ...] = (),
    ) -> Asking[None]:
        attempt = self.attempt
        theirs = f" against {attempt.their_formula}" if AGAINST in kept else ""
        theirs += f" against {written(attempt.terms[VERSUS])}" if VERSUS in kept else ""
        first = Dice(
            id=key,
            prompt=f"{verb} {attempt.formula}{theirs}" if verb else "Roll again",
            sides=(),
            notes=notes,
            extras=extras,
            quick=attempt.scope.holds(attempt.rule.quick),
            again=bool(verb and self.fallen),
        )
        rolling = roll_together([(attempt.terms[name], falls) for name, falls in kept.items()])
        self.fallen |= zip(kept, (yield from ask_throws(self.turn.scene, rolling, first)), strict=True)

    def _judge(self) -> Scope:
        """Gives the move the roll's names, and the card its roll."""
        attempt, turn = self.attempt, self.turn
        shown: dict[str, Value] = {name: self._showing(name) for name in self.fallen}
        scope = attempt.judge(shown | ({CARD: self.card} if self.card else {}))
        result = scope.names["result"] = self.forced or scope.names["result"]
        hit = bool(result) and attempt.results[result].hit
        turn.frame.names |= (
            attempt.names | scope.names | {key: scope.lookup(key) for key in FEATURES} | {"hit": hit}
        )
        if self.main:
            kept = [name for name in attempt.terms if name != AGAINST]
            own = [(pool.die.sides, fall) for name in kept for pool, fall in self._dice(name)]
            faces = [(sides, value) for sides, fall in own for value in fall.values]
            added = [*attempt.modifiers, *attempt.late[""]]
            modifier = (0 if attempt.rule.adds_to else attempt.modifier) + sum(
                each.amount for each in attempt.late[""]
            )
            turn.scene.record.roll = Roll(
                [face for _, face in faces],
                [sides for sides, _ in faces],
                scope.names["total"],
                result,
                modifier,
                added,
            )
        self.retitle(attempt.result_name(result, scope) if result else str(scope.names["total"]))
        return scope

    def _dice(self, name: str) -> list[tuple[Pool, Fall]]:
        each = [pool for pool in pools(self.attempt.terms[name]) for _ in range(pool.count)]
        return list(zip(each, self.fallen[name].falls, strict=True))

    def _showing(self, name: str) -> Showing:
        faces = [sum(fall.values) for fall in self.fallen[name].falls]
        return Showing.of(
            self.attempt.terms[name], self.fallen[name].total, lambda feature: marks_of(faces, (feature,))[0]
        )

    def _show(self) -> None:
        attempt, names = self.attempt, self.turn.frame.names
        several = len(attempt.own) > 1
        parts = [self.card.name] if self.card else []
        parts += [
            f"{name.replace('-', ' ') if several else ''} {self.fallen[name].working}".strip()
            for name in attempt.own
            if self.fallen[name].falls or not several
        ]
        reasons = (
            f"({attempt.rule.adds_to.replace('-', ' ')}: {attempt.reasons})"
            if attempt.rule.adds_to and attempt.reasons
            else attempt.reasons
        )
        using, against_using = map(attempt.scope.text, (attempt.rule.using, attempt.rule.against_using))
        mine = [" · ".join(parts), using, reasons, self._late(""), f"= {names['total']}"]
        if using and not (self.card or any(self.fallen[name].falls for name in attempt.own)):
            mine = [using, str(names["total"])]
        mine += [f"vs {self.fallen[VERSUS].working}"] if VERSUS in self.fallen else []
        lines = [" ".join(filter(None, mine))]
        if AGAINST in self.fallen:
            shown, late = self.fallen[AGAINST].working, self._late(AGAINST)
            told = [shown, against_using] if attempt.two_sided else [against_using, shown]
            working = " ".join(filter(None, [*told, late]))
            working += f" = {names[AGAINST].total}" if late or shown != str(names[AGAINST].total) else ""
            apart = [f"{self.turn.me.name} {lines[0]}", f"{capital(self.turn.them)} {working}"]
            lines = apart if attempt.two_sided else [f"{lines[0]} against {working}"]
        for line in [] if self.card and not (self.fallen or reasons) else lines:
            self.turn.scene.say(
                line if self.main else f"{self.turn.rules.move_name(self.key)}: {line}", role="dice"
            )
        self.turn.begin()

    def _late(self, side: str) -> str:
        late = self.attempt.late[side]
        return modifiers.in_words(late, sum(modifier.amount for modifier in late))

    def _use_up(self) -> None:
        for slot in () if self.attempt.rule.bare else self.turn.me.slots():
            if slot.rule.next_roll and slot.value:
                entering.add_to(self.turn.scene, slot, -slot.value)

    def _offers(self) -> Asking[None]:
        turn, left = self.turn, self.attempt.rule.offers
        for _ in range(MOST_THROWS):
            if not left:
                break
            names, self.changed = turn.frame.names, False
            result = self.attempt.result_name(names["result"], turn.scope) if names["result"] else "rolled"
            versus = f" against {names[AGAINST].total}" if AGAINST in self.fallen else ""
            prompt = f"{capital(result)}, with {names['total']}{versus}. Change it?"
            left = yield from choosing.offer(turn, left, "offer", prompt)
            if self.changed:
                self._show()

    def change(self, step: Step) -> Asking[None]:
        """An offer's `add`, `total`, `reroll` or `result`."""
        turn, attempt, self.changed = self.turn, self.attempt, not step.result
        if step.add is not None:
            amount = yield from turn.rolled(turn.scope.value(step.add), turn.label.lower())
            attempt.late[AGAINST if step.to == AGAINST else ""].append(Modifier(amount, turn.label.lower()))
        elif step.total:
            attempt.total = turn.scope.number(step.total)
        elif step.result:
            self.forced = step.result
        else:
            names = attempt.own if step.reroll == DICE else [step.reroll]
            if not set(names) <= set(self.fallen):
                raise PackFault(f"This roll has no dice called “{step.reroll}” to reroll.")
            again = yield from self._which(names, step.which)
            kept = {
                name: {at: fall for at, fall in enumerate(self.fallen[name].falls) if (name, at) not in again}
                for name in names
            }
            yield from self._throw(kept, "reroll", "")
        self._judge()

    def _which(self, names: list[str], which: str) -> Asking[list[tuple[str, int]]]:
        """The dice to roll again: all, those that pass a test, or with "ask" those whose faces are typed."""
        faces = {
            (name, at): sum(fall.values) for name in names for at, fall in enumerate(self.fallen[name].falls)
        }
        if which != "ask":
            return [
                place
                for place, face in faces.items()
                if not which or self.turn.scope.inner({"it": face}).holds(which)
            ]

        def places(typed: str) -> list[tuple[str, int]]:
            found: list[tuple[str, int]] = []
            for wanted in read_faces(typed):
                fitting = [place for place, face in faces.items() if face == wanted and place not in found]
                if not fitting:
                    raise Refusal(f"No {'other ' if wanted in faces.values() else ''}die shows {wanted}.")
                found.append(fitting[0])
            return found

        shown = " ".join(map(str, faces.values()))
        question = Text(
            id="which",
            prompt=f"Reroll which of {shown}? Type their faces.",
            read=lambda typed: typed if places(typed) else "",
        )
        return places((yield from self.turn.scene.text(question)))
