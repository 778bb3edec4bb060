"""Every card, ability, event and exam is played, and compared with a plain reading of its data."""

from copy import deepcopy

import msgspec
import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.catalog import load_system
from journal_tui.rules.checking.packs import find_problems
from journal_tui.story.world import GAME
from tests.support.arcane_academy import HIT, MISS, Academy, pack

CARDS = {key: card | {"deck": deck} for deck, cards in pack()["decks"].items() for key, card in cards.items()}
STATS = ("strength", "wits", "magic")
FILLER = {0: ["bookworm", "salamander"], 1: ["prop-sword", "crumb-mouse"], 2: ["hat-rabbit", "stirring-rod"]}


def of_kind(*kinds):
    return [key for key, card in CARDS.items() if card["kind"] in kinds]


def busy_table(**more):
    """Ann leads and Cy trails. All are hurt and hold two cards; Cy is in the Library with the professor."""
    game = Academy.arranged(3, **more)
    for seat, who in enumerate(game.players):
        game.hold(who, *FILLER[seat])
        game.put(who, health=3, a_plus=2 - seat)
        for stat in STATS:
            game.world.enter(who)[f"extra/{stat}"] += 1
    game.put(game.cy, room="library")
    game.put(GAME, professor="library")
    # Drawn boosts would blur the change that a card makes to a stat.
    for deck in pack()["decks"]:
        game.stack(deck, [card for card in game.board.deck(deck) if CARDS[card]["kind"] != "boost"])
    return game


def figures(game):
    keys = ("room", "health", "max-health", "duel-tokens", "hand-size", *STATS)
    return [{key: game.sheet(who)[key] for key in keys} for who in game.players]


def expected(before, effects):
    ann, bob, cy = after = deepcopy(before)
    groups = {"self": [ann], "rival": [bob], "roommates": [bob], "leaders": [ann], "trailers": [cy]}
    for effect in effects:
        amount, where = effect.get("amount", 1), effect.get("where", "").replace("professor", "library")
        for sheet in groups.get(effect.get("who", "self"), after):
            if where not in ("", sheet["room"]):
                continue
            match effect["do"]:
                case "heal":
                    sheet["health"] = min(sheet["health"] + amount, sheet["max-health"])
                case "hurt":
                    sheet["health"] -= amount
                case "tokens":
                    sheet["duel-tokens"] += amount
                case "draw" | "discard":
                    sheet["hand-size"] += amount if effect["do"] == "draw" else -amount
                case "steal":
                    sheet["hand-size"] -= amount
                    ann["hand-size"] += amount
                case "go":
                    sheet["room"] = effect["room"].replace("chosen", "elemental")
                case "boost":
                    sheet[effect["stat"]] += amount
    return after


def check_power(game, effects, action, **settings):
    before, exam = figures(game), game.board.exam
    before[0]["hand-size"] -= "card" in settings
    if any(effect.get("room") == "chosen" for effect in effects):
        settings["room"] = "elemental"
    game.act(action, game.ann, **settings)
    assert figures(game) == expected(before, effects)
    assert (game.board.exam != exam) == any(effect["do"] == "new-exam" for effect in effects)
    assert figures(game) != before or game.board.exam != exam
    assert game.board.weeks_left == (3 if action == "cast" else 4)


def test_the_pack_has_all_its_parts():
    assert [len(pack()[part]) for part in ("characters", "exams", "events", "decks")] == [12, 14, 14, 8]
    assert all(len({card["name"] for card in deck.values()}) >= 12 for deck in pack()["decks"].values())
    parts = (CARDS, pack()["exams"], pack()["events"], pack()["characters"])
    assert all(entry["flavor"] for part in parts for entry in part.values())


@pytest.mark.parametrize("key", of_kind("boost", "weapon", "familiar"))
def test_a_bonus_counts_when_held_or_equipped(key):
    game, card = Academy.arranged(), CARDS[key]
    game.hold(game.ann, key)
    if card["kind"] != "boost":
        assert [game.sheet(game.ann)[stat] for stat in STATS] == [3, 3, 3]
        game.act("equip", game.ann, card=key)
    assert [game.sheet(game.ann)[stat] for stat in STATS] == [
        3 + card["bonus"].get(stat, 0) for stat in STATS
    ]


@pytest.mark.parametrize("key", of_kind("item", "spell"))
def test_a_played_card_has_its_effect_and_goes_back_to_its_deck(key):
    game, card = busy_table(), CARDS[key]
    game.hold(game.ann, key)
    if card["kind"] == "spell":
        check_power(game, card["effects"], "cast", card=key, dice=([HIT] * card["needs"] + [MISS] * 4)[:4])
    else:
        check_power(game, card["effects"], "use", card=key)
    assert key in game.board.deck(card["deck"])


@pytest.mark.parametrize("key", pack()["characters"])
def test_an_ability_has_its_effect(key):
    others = [other for other in pack()["characters"] if other != key]
    game = busy_table(characters=[key, *others[:2]])
    check_power(game, pack()["characters"][key]["ability"]["effects"], "ability")


@pytest.mark.parametrize("key", pack()["events"])
def test_an_event_has_its_effect(key):
    game, effects = busy_table(), pack()["events"][key]["effects"]
    for effect in effects:
        if effect.get("where", "professor") != "professor":
            game.put(game.bob, room=effect["where"])
    game.on_top("events", key)
    game.put(GAME, exam="levitation", turn=game.cy)
    before = figures(game)
    # The first exam roll comes after the event, and before the month's boosts end.
    game.table = game.start("pass", game.cy).scene
    assert figures(game) == expected(before, effects) != before


@pytest.mark.parametrize("key", pack()["exams"])
def test_an_exam_is_passed_only_by_meeting_all_of_it(key):
    exam = pack()["exams"][key]
    for missed in [None, *(part for part in ("stat", "room", "holding") if part in exam)]:
        game = Academy.arranged()
        game.put(GAME, exam=key, months=1)
        game.put(game.bob, status="retired", room=None)
        game.put(game.ann, room="detention" if missed == "room" else exam.get("room", "hall"))
        if "holding" in exam and missed != "holding":
            game.hold(game.ann, of_kind(exam["holding"])[0])
        dice = []
        if "stat" in exam and missed in (None, "stat"):
            game.world.enter(game.ann)[f"extra/{exam['stat']}"] += 2
            dice = ([5] * (exam["needs"] - bool(missed)) + [4] * 5)[:5]
        game.act("pass", game.ann, dice=dice)
        assert game.sheet(game.ann)["a-plus"] == (missed is None)


def test_a_months_boost_ends_with_it():
    game = Academy.arranged()
    game.hold(game.ann, "ogre-tonic")
    game.act("use", game.ann)
    game.end_month()
    assert game.sheet(game.ann)["strength"] == pack()["characters"]["time-traveller"]["strength"]


def with_card(**card):
    data = deepcopy(pack())
    data["decks"]["hall"]["homemade"] = {"name": "Homemade", "kind": "item"} | card
    return data


def test_a_card_can_be_added_with_data_alone():
    game = Academy.arranged(data=with_card(effects=[{"do": "tokens", "amount": 3, "who": "everyone"}]))
    game.hold(game.ann, "homemade")
    game.act("use", game.ann)
    assert [game.sheet(who)["duel-tokens"] for who in game.players] == [3, 3]


@pytest.mark.parametrize(
    ("card", "why"),
    [
        ({}, "every item has effects"),
        ({"effects": [{"do": "explode"}]}, "explode"),
        ({"effects": [{"do": "go", "room": "libary"}]}, "Did you mean “library”"),
        ({"effects": [{"do": "boost"}]}, "names a stat"),
        ({"effects": [{"do": "heal", "amount": -1}]}, "can't be -1"),
        ({"effects": [{"do": "steal"}]}, "someone else"),
        ({"kind": "boost", "bonus": {"luck": 1}}, "luck"),
    ],
)
def test_a_mistake_in_a_card_is_named(card, why):
    with pytest.raises((Refusal, msgspec.ValidationError), match=why):
        load_system(with_card(**card))


def test_the_checker_names_every_mistake_at_its_place():
    data = with_card(effects=[{"do": "heal"}, {"do": "go", "room": "libary"}])
    data["phrases"]["mvoe"] = ["{who} left."]
    data["characters"]["pickpocket"]["room"] = "attic"
    assert {problem.keys for problem in find_problems(data)} == {
        ("decks", "hall", "homemade", "effects", 1),
        ("phrases", "mvoe"),
        ("characters", "pickpocket", "room"),
    }
    assert [problem.keys[2:] for problem in find_problems(with_card(kind="spel", colour="red"))] == [
        ("homemade", "kind"),
        ("homemade", "colour"),
    ]


def test_a_game_goes_on_when_an_edit_takes_things_out_of_its_pack():
    game, data = Academy.arranged(), deepcopy(pack())
    game.hold(game.ann, "fireball")
    del data["decks"]["elemental"]["fireball"], data["characters"]["time-traveller"]
    del data["exams"]["show-and-tell"], data["events"]["great-feast"]
    game.system = load_system(data)
    assert "A Lost Card" in [row.label for row in game.system.sheet(game.table, game.ann)]
    game.end_month()
    assert game.board.month == 2
