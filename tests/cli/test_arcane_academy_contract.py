"""Arcane Academy as a script plays it, and as its chronicle reads."""

from journal_tui.storage.packs import read_pack


def test_auto_goes_on_after_the_answer_that_it_stopped_for(cli):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann", "--set", "character=half-giant")
    cli("character", "add", "Year", "Bob", "--set", "bot=true")
    cli("play", "Year", "start", "--set", "months=1", "--set", "seed=1", "--dice", "6,1")
    for _ in range(3):
        cli("play", "Year", "rest")
    cli("play", "Year", "move", code=3)
    cli("play", "Year", "auto", "--set", "room=library")
    assert cli.show("Year")["game"]["over"]


def test_a_year_tells_each_card_s_joke_once(cli):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("play", "Year", "start", "--set", "bots=3", "--set", "months=6", "--set", "seed=4")
    cli("play", "Year", "auto")
    chronicle = cli("export", "Year").out
    decks = read_pack("arcane-academy")["decks"].values()
    assert max(chronicle.count(card["flavor"]) for deck in decks for card in deck.values()) == 1
    assert "the The " not in chronicle
