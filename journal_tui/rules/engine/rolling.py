"""A move's roll at the table: its form, its dice, and the offers that can still change it."""

from collections.abc import Mapping

from journal_tui.dice.features import marks_of
from journal_tui.dice.rolling import Fall, Rolled, roll_together
from journal_tui.dice.terms import FATE_DIE, Pool, pools, written
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine import choosing, entering, modifiers, roll_form
from journal_tui.rules.engine.attempts import OURS, Attempt
from journal_tui.rules.engine.decks import PlayingCard
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.expressions.values import Value, is_true
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.showing import AGAINST, CARD, DICE, FEATURES, VERSUS, Showing
from journal_tui.rules.engine.turn import RESULT_NAME, Turn
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.play import read_faces
from journal_tui.rules.interface.questions import Dice, Field, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import Grade, Modifier, Roll
from journal_tui.story.upshots import grade_named

MOST_THROWS = 50


def attempt_of(turn: Turn, key: str, scope: Scope | None = None) -> Attempt:
    return Attempt(scope or turn.scope, key, turn.follow_up if roll_form.takes_modifier(turn) else None)


class Throw:
    def __init__(self, turn: Turn, key: str) -> None:
        self.turn, self.key, self.main = turn, key, not turn.nested
        self.attempt = attempt_of(turn, key)
        self.fallen: dict[str, Rolled] = {}
        self.card: PlayingCard | None = None
        self.forced = ""
        self.changed = False
        """Whether an offer has changed the dice or the total since they were shown."""

    def play(self, form: list[str]) -> Asking[None]:
        """`form` names the asks that can still be changed before the dice fall."""
        turn, rule = self.turn, self.attempt.rule
        with turn.unwatched():
            extras, notes = roll_form.rows(turn, self.key, form), self._notes()
        if deck := self.attempt.deck:
            (self.card,) = yield from deck.draw(turn.scene, 1, notes)
            turn.title.append(self.card.name)
        afresh: dict[str, dict[int, Fall]] = {name: {} for name in self.attempt.terms}
        verb = "Roll" if self.main else f"{turn.rules.move_name(self.key)}: roll"
        yield from self._throw(afresh, rule.id, verb, notes, extras)
        for _ in range(MOST_THROWS):
            if not (rule.again and self._judge().holds(rule.again)):
                break
            self._show()
            turn.scene.say("A tie: roll again")
            yield from self._throw(afresh, "reroll", "A tie. Again, roll", notes)
        self._judge()
        turn.begin()
        for key in form:  # paid for only now, so that the form can be changed freely
            if (price := turn.rules.asks_of(self.key)[key].effects) and is_true(turn.scope.lookup(key)):
                yield from turn.run(price)
        self._show()
        for prompt in deck.prompts(self.card) if deck and self.card else ():
            turn.scene.say(prompt, role="prompt")
        self._use_up()
        before, turn.throw = turn.throw, self.change
        try:
            yield from turn.run(rule.effects)
            yield from self._offers()
        finally:
            turn.throw = before

    def _notes(self) -> tuple[str, ...]:
        attempt, turn, rule = self.attempt, self.turn, self.attempt.rule
        using, against_using = map(attempt.scope.text, (rule.using, rule.against_using))
        if rule.adds_to and attempt.reasons:
            using = f"{capital(rule.adds_to)}:"
        theirs = f"against {turn.them}: {against_using} {self._late(AGAINST)}"
        fate = any(pool.die == FATE_DIE for term in attempt.terms.values() for pool in pools(term))
        notes = [
            f"{using} {attempt.reasons}".strip(),
            theirs.strip() if attempt.two_sided else "",
            attempt.odds_words(),
            turn.follow_up.note if turn.follow_up else "",
            *attempt.foreseen(),
            *(line for note in rule.notes for line in attempt.scope.text(note).split("\n")),
            "Type each Fate die as +, - or 0" if fate else "",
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
            notes=notes,
            extras=extras,
            quick=attempt.scope.holds(attempt.rule.quick),
            again=bool(verb and self.fallen),
        )
        rolling = roll_together([(attempt.terms[name], falls) for name, falls in kept.items()])
        self.fallen |= zip(kept, (yield from ask_faces(rolling, first)), strict=True)

    def _judge(self) -> Scope:
        """Gives the move the roll's names, and the card its roll."""
        attempt, turn = self.attempt, self.turn
        shown: dict[str, Value] = {name: self._showing(name) for name in self.fallen}
        scope = attempt.judge(shown | ({CARD: self.card} if self.card else {}))
        result = scope.names["result"] = self.forced or scope.names["result"]
        hit = bool(result) and attempt.results[result].hit
        features = {key: scope.lookup(key) for key in FEATURES}
        name = attempt.result_name(result, scope) if result else str(scope.names["total"])
        turn.frame.names |= attempt.names | scope.names | features | {"hit": hit, RESULT_NAME: name}
        if self.main:
            turn.scene.record.roll = self._for_the_card(scope.names["total"], result)
        turn.retitle()
        return scope

    def _for_the_card(self, total: int, result: str) -> Roll:
        attempt, late = self.attempt, self.attempt.late[OURS]
        dice = [each for name in attempt.terms if name != AGAINST for each in self._dice(name)]
        faces = [face for _, fall in dice for face in fall.values]
        sides = [pool.die.sides for pool, fall in dice for _ in fall.values]
        modifier = (0 if attempt.rule.adds_to else attempt.modifier) + sum(each.amount for each in late)
        grade = "" if not result or grade_named(result) else self._grade(result)
        return Roll(faces, sides, total, result, modifier, [*attempt.modifiers, *late], grade)

    def _grade(self, result: str) -> Grade:
        """A hit that stands between a plain hit and the only miss is a weak one."""
        *better, _ = (key for key in self.attempt.results if key != "critical" or key == result)
        if not self.attempt.results[result].hit:
            return "miss"
        return "weak" if better[1:] and better[-1] == result else "hit"

    def _dice(self, name: str) -> list[tuple[Pool, Fall]]:
        each = [pool for pool in pools(self.attempt.terms[name]) for _ in range(pool.count)]
        return list(zip(each, self.fallen[name].falls, strict=True))

    def _showing(self, name: str) -> Showing:
        faces = [sum(fall.values) for fall in self.fallen[name].falls]
        return Showing.of(
            self.attempt.terms[name], self.fallen[name].total, lambda feature: marks_of(faces, (feature,))[0]
        )

    def _show(self) -> None:
        turn, attempt = self.turn, self.attempt
        lines = [self._our_side()]
        if AGAINST in self.fallen and attempt.two_sided:
            lines = [f"{turn.me.name} {lines[0]}", f"{capital(turn.them)} {self._their_side()}"]
        elif AGAINST in self.fallen:
            lines[0] += f" against {self._their_side()}"
        if self.fallen or attempt.reasons or not self.card:  # a bare card is in the title already
            for line in lines:
                turn.scene.say(
                    line if self.main else f"{turn.rules.move_name(self.key)}: {line}", role="dice"
                )
        turn.begin()

    def _our_side(self) -> str:
        attempt, total = self.attempt, self.turn.frame.names["total"]
        thrown = [name for name in attempt.own if self.fallen[name].falls]
        if len(attempt.own) > 1:
            dice = [f"{name.replace('-', ' ')} {self.fallen[name].working}" for name in thrown]
        else:
            dice = [self.fallen[name].working for name in attempt.own]
        using, reasons = attempt.scope.text(attempt.rule.using), attempt.reasons
        if attempt.rule.adds_to and reasons:
            reasons = f"({attempt.rule.adds_to.replace('-', ' ')}: {reasons})"
        shown = " · ".join([self.card.name, *dice] if self.card else dice)
        parts = [shown, using, reasons, self._late(OURS), f"= {total}"]
        if using and not (self.card or thrown):
            parts = [using, str(total)]
        elif "".join(parts) == f"[{total}]= {total}" and len(self.fallen) == 1:
            parts = [shown, f"on a {attempt.formula}"]
        if VERSUS in self.fallen:
            parts.append(f"vs {self.fallen[VERSUS].working}")
        return " ".join(filter(None, parts))

    def _their_side(self) -> str:
        attempt, total = self.attempt, self.turn.frame.names[AGAINST].total
        shown, late = self.fallen[AGAINST].working, self._late(AGAINST)
        using = attempt.scope.text(attempt.rule.against_using)
        parts = [shown, using, late] if attempt.two_sided else [using, shown, late]
        if late or shown != str(total):
            parts.append(f"= {total}")
        return " ".join(filter(None, parts))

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
            attempt.late[AGAINST if step.to == AGAINST else OURS].append(Modifier(amount, turn.label.lower()))
        elif step.total:
            attempt.total = turn.scope.number(step.total)
        elif step.result:
            self.forced = step.result
        else:
            names = attempt.own if step.reroll == DICE else [step.reroll]
            if not set(names) <= set(self.fallen):
                raise PackFault(f"This roll has no dice called “{step.reroll}” to reroll.")
            again = yield from self._which(names, step.which)
            attempt.grow(names)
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
        return places((yield question))
