"""Truths, generators, sectors, the rulebook's pages and several expansions, in games from Datasworn."""

import random

import pytest

from journal_tui.dice.drawing import draw
from journal_tui.dice.rolling import finish
from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.journal import undoing
from journal_tui.journal.cast.relationships import Web
from journal_tui.journal.finding.finding_moves import interpret
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import state_at
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.journal.sworn import sectors, starting, truths
from journal_tui.journal.sworn.generating import Generator, generator_for
from journal_tui.journal.sworn.library import SwornExtras
from journal_tui.journal.sworn.rollable import REGION
from tests.support.datasworn import holding, move, stat, table
from tests.support.games import Game
from tests.support.marsh_world import even, shelf, world

WORLD = world()


@pytest.fixture
def campaign(journal):
    random.seed(18)
    return journal.create("Fen", WORLD)


def end(campaign):
    return Spot(campaign.chapter().id)


def generator(campaign, noun):
    return Generator(campaign, generator_for(SwornExtras(campaign), noun))


def test_a_truth_becomes_a_page_with_its_table_rolled(campaign):
    flood = SwornExtras(campaign).truths[0]
    page = truths.settle(campaign, flood, flood.options[0])
    text = "**The sea came in.**\n\nWe blame:\n\nThe moon\n\nQuest starter: Find the old shore."
    assert pages.text_of(campaign, page.key) == text
    assert truths.quest_starters(campaign) == ["Find the old shore."]
    assert {truths.rolled(flood).summary for _ in range(20)} == {"The sea came in.", "It was always wet."}
    undoing.undo(campaign)
    assert truths.page_of(campaign, flood) is None


def test_a_planets_class_says_which_tables_follow_and_a_reroll_keeps_them_in_step(campaign):
    planet, seen = generator(campaign, "planet"), set()
    for _ in range(20):
        planet.reroll(planet.lines[0].table)
        seen.add(tuple(planet.facts.items()))
    assert seen == {(("Class", "Bog World"), ("Air", "Damp")), (("Class", "Salt World"), ("Air", "Dry"))}


def test_a_reroll_leaves_the_other_lines_and_the_region_picks_the_column(campaign):
    town = generator(campaign, "settlement")
    name = town.name
    town.reroll(REGION)
    town.reroll(town.lines[-1].table)
    person = town.keep(end(campaign), town.name)
    assert (person.name, person.kind, person.facts) == (
        name,
        "place",
        {"Region": "Outer", "Population": "A few"},
    )
    assert generator(campaign, "settlement").region == "Outer"


def test_the_cursed_die_brings_the_cursed_table_on_a_ten(campaign):
    tables = SwornExtras(campaign).tables
    look = tables.require("Cursed die: Look")
    assert [finish(draw(tables, look), [face, 1]).text for face in (9, 10)] == ["Muddy", "Cursed: Drowned"]
    someone = generator(campaign, "character")
    assert (someone.name, someone.facts) == ("Sedge Rush", {"Role": "Ferryman", "Look": "Muddy"})
    someone.reroll(someone.results()[0].key)  # the switch
    looks = set()
    for _ in range(60):
        someone.reroll()
        looks.add(someone.facts["Look"])
    assert looks == {"Muddy", "Cursed: Drowned"}


@pytest.mark.parametrize(
    ("typed", "titles", "certain"),
    [
        ("salt air", ["Roll on Salt World: Air"], True),
        ("action theme", ["Roll on Action and Theme"], True),
        ("planet", ["Generate: planet", "Roll on Class", "Roll on Peril"], True),
        ("air", ["Roll on Bog World: Air", "Roll on Salt World: Air"], False),
        ("wade", ["Wade", "Wade (race)"], True),
    ],
)
def test_oracles_are_found_by_any_of_their_words(campaign, typed, titles, certain):
    referee, state = campaign.referee, state_at(campaign, end(campaign))
    meaning = interpret(referee, state, None, referee.offers(state, None), typed)
    assert ([offer.title for offer in meaning.offers[: len(titles)]], meaning.certain) == (titles, certain)


def test_a_sector_is_one_undo_and_its_passages_join_every_settlement_on_the_map(campaign):
    new = sectors.NewSector(campaign)
    uid = new.keep(end(campaign), new.name).uid
    [sector] = sectors.sectors(state_at(campaign, end(campaign)))
    assert (campaign.name_of(uid), len(sector.places), len(sector.passages)) == ("Grey Fens", 4, 2 * 3)
    assert {one for one, _ in sector.passages} == set(sector.places)
    one, other = sector.passages[0]
    assert Web(campaign, end(campaign)).ties[other, one] == "passage"
    sectors.toggle_passage(campaign, end(campaign), other, one)
    assert not {(one, other), (other, one)} & set(Web(campaign, end(campaign)).ties)
    for _ in range(2):
        undoing.undo(campaign)
    assert campaign.live_cast == []


@pytest.mark.parametrize("joint", ["/", "_"])
def test_a_ship_and_a_sector_find_their_tables_however_an_edition_parts_the_ids(journal, joint):
    rows = {"starship history": "Won at cards", "starship quirks": "It lists", "sector trouble": "Floods"}
    launch = [even(f"launch/{key.replace(' ', joint)}", text) for key, text in rows.items()]
    name = even("starship/name" if joint == "/" else "starship/starship_name", "Otter")
    campaign = journal.create("Fen", world(launch=shelf("launch", *launch), starship=shelf("starship", name)))
    ship = {part.label: part.text for part in starting.NewShip(campaign, "").results()}
    assert ship == {"Name": "Otter", "History": "Won at cards", "Aboard": "It lists"}
    assert generator(campaign, "starship").name == "Otter"
    new = sectors.NewSector(campaign)
    assert new.keep(end(campaign), new.name).facts["Trouble"] == "Floods"


def test_a_template_finds_a_table_that_has_been_moved_beside_it(journal):
    template = {"text": "A name", "template": {"text": "The {{text>oracle_rollable:marsh/faction/legacy}}"}}
    parts = table("faction/name/template", (1, 100, template)), even("faction/name/legacy", "Eels")
    factions = shelf("faction", collections={"name": shelf("faction/name", *parts)})
    assert generator(journal.create("Fen", world(faction=factions)), "faction").name == "The Eels"


def test_npcs_the_atlas_and_rarities_are_pages(campaign):
    found = {each.name: each for each in SwornExtras(campaign).articles.values()}
    pike = found["Old Pike"]
    assert (pike.group, pike.facts, pike.text) == (
        "Fish",
        {"Rank": "formidable"},
        "It waits.\n\n## Drives\n\n- Eat",
    )
    assert (found["The Levels"].kind, found["The Bell"].facts) == (
        "place",
        {"Experience": "4", "Asset": "Heron"},
    )
    assert found["Heron"].text == "● It finds fords.\n\n○ It fishes."


def expansion(name, reward, **parts):
    def own(member):
        return member | {"_id": member["_id"].replace("marsh", name)}

    outcomes = (f"Take +{reward} momentum.", "Fair.", "Bad.")
    moves = [own(move(f"{name}/{key}", outcomes, [stat("edge")])) for key in (name, "dash")]
    moves += (
        [own(move("travel/nap", outcomes, [stat("edge")], replaces=["move:marsh/travel/rest"]))]
        if parts.pop("naps", 0)
        else []
    )
    head = {"_id": name, "datasworn_version": "0.1.0", "type": "expansion", "ruleset": "marsh", "title": name}
    oracles = {name: own(shelf(name, own(even(f"{name}/{name}_sign", f"A sign of {name}"))))}
    return read_datasworn(head | {"moves": {name: holding(*moves)}, "oracles": oracles}, {"marsh": WORLD}.get)


def test_a_campaign_plays_several_expansions_as_one_game():
    referee = Referee(expansion("ice", 1), [expansion("fog", 2, naps=True), expansion("mud", 3)])
    game = Game(referee.game)
    who, gains = game.add("Wren", momentum=-6), []
    for action in ("ice", "fog", "mud", "dash", "dash-fog", "rest"):
        before = game.json(who)["sheet"]["momentum"]
        game.play(action, who, answers=[[5, 1, 2]], stat="edge")
        gains.append(game.json(who)["sheet"]["momentum"] - before)
    assert gains == [1, 2, 3, 1, 2, 2]
    tables = referee.toolkit.tables(game.table)
    assert all(tables.find(name) for name in ("ice sign", "fog sign", "mud sign", "weather"))
    assert referee.game.pack["id"] == "ice"


def test_another_rulesets_file_brings_only_its_oracles_and_pages():
    other = read_datasworn(
        {
            "_id": "dune",
            "datasworn_version": "0.1.0",
            "type": "ruleset",
            "moves": {"a": holding(move("a/dig"))},
        },
        {}.get,
    )
    assert Referee(WORLD, [other]).named("dig") is None
