"""The writer's own rules. Each is a setting, `own/SECTION/ID`, with its rule and its form's answers."""

from collections import ChainMap
from typing import Any, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import OWN, PACK, Campaign
from journal_tui.journal.own_rules.answers import Answers, Rule
from journal_tui.journal.refereeing.referee import Referee, load
from journal_tui.rules.interface.system import Pack

FIELD, ROLL, DECK = "sheet", "moves", "decks"
NOUNS = {FIELD: "field", ROLL: "roll", DECK: "deck"}

_IN_THE_PACK = "own moves"
"""The setting with the ids of the moves that version 1.0.0 wrote into the campaign's copy of its pack."""

_MANY_MOVES = 40
"""Beyond this, checking all of a game's own moves would keep the form waiting."""

Overlay = dict[str, dict[str, Any]]


class Addition(NamedTuple):
    section: str
    id: str
    rule: Rule
    answers: Answers | None
    """None for a move from version 1.0.0, which can be removed but not edited."""

    @property
    def name(self) -> str:
        return str(self.rule.get("name") or self.id)

    @property
    def key(self) -> str:
        return f"{OWN}{self.section}/{self.id}"


def additions(campaign: Campaign) -> list[Addition]:
    stored = [
        Addition(section, key, rule, campaign.settings[f"{OWN}{section}/{key}"].get("form"))
        for section, rules in campaign.own_rules.items()
        for key, rule in rules.items()
    ]
    older = _older_ids(campaign)
    moves = load(campaign.settings[PACK]).pack["moves"] if older else {}
    return stored + [Addition(ROLL, key, moves[key], None) for key in older]


def overlay(every: list[Addition]) -> Overlay:
    found: Overlay = {}
    for each in every:
        found.setdefault(each.section, {})[each.id] = each.rule
    return found


def plain_pack(campaign: Campaign) -> dict[str, Any]:
    """The campaign's copy of its game, with nothing of the writer's."""
    pack, older = dict(campaign.settings[PACK]), _older_ids(campaign)
    return pack | (
        {"moves": {key: move for key, move in pack["moves"].items() if key not in older}} if older else {}
    )


def _older_ids(campaign: Campaign) -> list[str]:
    return [
        key
        for key in campaign.settings.get(_IN_THE_PACK, ())
        if key in campaign.settings[PACK].get("moves", ())
    ]


def take_out_of_the_pack(campaign: Campaign) -> None:
    """Makes the moves that version 1.0.0 added part of the overlay. Call it within an edit."""
    if older := _older_ids(campaign):
        for each in additions(campaign)[-len(older) :]:
            store(campaign, each)
        campaign.set_setting(PACK, plain_pack(campaign))
        campaign.set_setting(_IN_THE_PACK, None)


def store(campaign: Campaign, addition: Addition) -> None:
    """A new one goes last, on every device."""
    ranks = [campaign.settings[key].get("rank", 0) for key in campaign.settings if key.startswith(OWN)]
    rank = campaign.settings.get(addition.key, {}).get("rank", max(ranks, default=0) + 1)
    campaign.set_setting(addition.key, {"rule": addition.rule, "form": addition.answers, "rank": rank})


def mistakes(campaign: Campaign, pack: Pack, every: list[Addition]) -> list[tuple[Addition, str]]:
    """What the checker finds in these additions to this game."""
    from journal_tui.rules.checking import format2

    own = overlay(every)
    referee = Referee(pack, campaign.companions, own)
    if referee.open_game is None:
        if misplaced := [each for each in every if each.section != DECK]:
            return [(misplaced[0], "This game's sheets and moves can't be added to.")]
        whole: Pack = {"format": 2, "id": "own", "title": "Own"} | own
    else:
        whole = referee.open_game.pack
        if len(moves := whole.get(ROLL, {})) > _MANY_MOVES:  # a roll can name them, and no more than that
            whole = {**whole, ROLL: {key: {} for key in moves} | own.get(ROLL, {})}
    supplies = referee.toolkit.supplies
    within_reach = {
        "decks": supplies.decks(),
        "tables": ChainMap(*map(dict, supplies.table_layers(campaign.settings))),
    }
    by_keys: dict[tuple[object, ...], Addition] = {(each.section, each.id): each for each in every}
    return [
        (by_keys[problem.keys[:2]], problem.message)
        for problem in format2.find_problems({**whole, "tables": {}}, within_reach, list(own.get(ROLL, ())))
        if problem.keys[:2] in by_keys
    ]


def require_fit(campaign: Campaign, pack: Pack) -> None:
    for each, mistake in mistakes(campaign, pack, every) if (every := additions(campaign)) else ():
        raise Refusal(
            f"Your {NOUNS[each.section]} “{each.name}” doesn't fit “{pack['title']}”: {mistake}"
            " Edit or remove it first."
        )
