"""One of the writer's own rules while its form is open: its inputs, what it comes to, and saving it."""

import re

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.own_rules import deck_form, field_form, keeping, roll_form
from journal_tui.journal.own_rules.answers import Answers, Rule, id_of
from journal_tui.journal.own_rules.keeping import DECK, FIELD, NOUNS, ROLL, Addition
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.engine.attempts import Attempt
from journal_tui.rules.engine.decks import Deck
from journal_tui.rules.engine.defaults import move_scope
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.state import GameState
from journal_tui.story.rows import Person
from journal_tui.story.world import GAME, World

_TRIAL = "_trial"
_NEWCOMER = "0" * 32


def open_game(referee: Referee) -> Engine:
    if referee.open_game is None:
        raise Refusal(
            "This game's sheets and moves are fixed. You can add decks, tables and companions to it."
        )
    return referee.open_game


class RuleDraft:
    def __init__(
        self,
        campaign: Campaign,
        section: str,
        state: GameState,
        actor: str | None,
        old: Addition | None = None,
    ) -> None:
        """Odds are shown for `actor`, as they stand in `state`. With `old`, it is that one being edited."""
        self.campaign, self.section, self.state, self.actor, self.old = campaign, section, state, actor, old
        self._others = [each for each in keeping.additions(campaign) if not old or each.key != old.key]
        if section != DECK:
            open_game(campaign.referee)
        if old and old.answers is None:
            raise Refusal(
                f"“{old.name}” was made by an earlier version. Remove it and add it again to change it."
            )
        self._answers = (old and old.answers) or (roll_form.USUAL if section == ROLL else {})
        """With those of inputs that are out of sight just now."""
        self._scratch: Engine | None = None

    def inputs(self, edits: Answers) -> list[Field]:
        self._answers = answers = {**self._answers, **edits}
        if self.section == ROLL:
            own = list(self.campaign.own_rules.get(ROLL, ()))
            return roll_form.inputs(answers, open_game(self.campaign.referee), own)
        return field_form.inputs(answers) if self.section == FIELD else deck_form.inputs(answers)

    def _rule(self, answers: Answers) -> Rule:
        if self.section == ROLL:
            return roll_form.rule(answers, open_game(self.campaign.referee), self.state)
        return field_form.rule(answers) if self.section == FIELD else deck_form.rule(answers)

    def preview(self, answers: Answers) -> str:
        """A roll's odds, or a deck's size. Raises a `Refusal` for the first mistake."""
        rule = self._rule(answers)
        if self.section == DECK:
            decks = self.campaign.referee.toolkit.supplies.decks() | {"trial": rule}
            deck = Deck(decks, "trial", self.state)
            prompted = sum(bool(deck.prompts(card)) for card in deck.whole)
            return f"{counted(len(deck.cards), 'card')}, {prompted} with a prompt"
        return self._odds(rule) if self.section == ROLL else ""

    def _odds(self, rule: Rule) -> str:
        campaign, state, actor = (
            self.campaign,
            self.state,
            None if rule["for"] == ["campaign"] else self.actor,
        )
        self._scratch = game = self._scratch or open_game(
            Referee(campaign.settings[PACK], campaign.companions, campaign.own_rules)
        )
        game.extend({ROLL: {_TRIAL: rule}})
        if actor is None and rule["for"] != ["campaign"]:
            actor = _NEWCOMER
            state = GameState(
                World({}, {actor: {}}), {actor: Person(uid=actor, name="A new character", kind="pc")}
            )
        scope = move_scope(game.sheet_of(state, actor), _TRIAL, {"other": None}, guessed=[])
        attempt = Attempt(scope, _TRIAL)
        odds = " · ".join(
            f"{attempt.result_name(key)} {percent(chance)}" for key, chance in attempt.odds().items()
        )
        return f"{f'{state.name(actor)} rolls ' if actor else ''}{attempt.formula}{odds and ': '}{odds}"

    def save(self, edits: Answers) -> Addition:
        """An edited one keeps its id, and so its values and its cards."""
        answers = {field.key: field.value for field in self.inputs(edits)}
        key = self.old.id if self.old else self._free_id(answers["name"])
        if not answers["name"]:
            raise Refusal(f"The {NOUNS[self.section]} needs a name.")
        self.preview(answers)
        new = Addition(self.section, key, self._rule(answers), answers)
        self._require_values_kept(new)
        _check(self.campaign, self.state, [*self._others, new], new)
        with self.campaign.edit(
            f"{'editing' if self.old else 'adding'} the {NOUNS[self.section]} “{new.name}”"
        ):
            keeping.store(self.campaign, new)
        return new

    def _require_values_kept(self, new: Addition) -> None:
        if self.old is None or self.section != FIELD:
            return
        kinds, world = {self.old.rule["type"], new.rule["type"]}, self.state.world
        held = world.get(GAME, f"sheet/{new.id}") or any(world.get(who, new.id) for who in self.state.cast)
        if held and len(kinds) > 1 and kinds != {"number", "meter"}:
            raise Refusal(
                f"“{self.old.name}” has values already, so its kind can't change. Add another field."
            )

    def _free_id(self, name: str) -> str:
        referee, key = self.campaign.referee, id_of(name)
        if not key[:1].isalpha():
            raise Refusal(f"The {NOUNS[self.section]} needs a name that starts with a letter.")
        if self.section == FIELD and re.match(r"d\d|(df|not|and|or|in|true|false|none)$", key):
            raise Refusal(f"“{name}” would mean something else in a roll. Pick another name.")
        if self.section == ROLL and referee.named(key):
            raise Refusal(f"There is a move called “{name}” already.")
        if self.section == FIELD and key in open_game(referee).rules.fields:
            raise Refusal(f"The sheet has a field called “{name}” already.")
        if self.section == DECK and key in referee.toolkit.supplies.decks():
            raise Refusal(f"There is a deck called “{name}” already.")
        return key


def remove(campaign: Campaign, state: GameState, old: Addition) -> None:
    """Cards and stored values stay, and count again if it is added again."""
    _check(campaign, state, [each for each in keeping.additions(campaign) if each.key != old.key], None)
    with campaign.edit(f"removing the {NOUNS[old.section]} “{old.name}”"):
        keeping.take_out_of_the_pack(campaign)
        campaign.set_setting(old.key, None)


def _check(campaign: Campaign, state: GameState, every: list[Addition], new: Addition | None) -> None:
    """Refuses a change with a mistake of its own, or one that would break another rule."""
    found = _mistakes(campaign, state, every)
    for each, mistake in found:
        if each is new:
            raise Refusal(mistake)
    before = (
        {each.key for each, _ in _mistakes(campaign, state, keeping.additions(campaign))} if found else set()
    )
    for each, mistake in found:
        if each.key not in before:
            raise Refusal(f"That would break your {NOUNS[each.section]} “{each.name}”. {mistake}")


def _mistakes(campaign: Campaign, state: GameState, every: list[Addition]) -> list[tuple[Addition, str]]:
    pack = keeping.plain_pack(campaign)
    found = keeping.mistakes(campaign, pack, every)
    game = Referee(pack, campaign.companions, keeping.overlay(every)).open_game
    # With free fields, the checker can't know that one has gone.
    for each in every if game and game.rules.pack.free_fields else ():
        try:
            if game and each.section == ROLL and each.answers:
                roll_form.rule(each.answers, game, state)
        except Refusal as mistake:
            found.append((each, str(mistake)))
    return found
