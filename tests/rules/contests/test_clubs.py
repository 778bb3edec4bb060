import pytest

from journal_tui.errors import Refusal


@pytest.fixture
def club(game):
    game.play("club", name="Rollers", place="The rink", size=40, members="Beau, Lou", allies="The Avalon")
    return game.table.require("Rollers")


def ties(game, who, secret=False):
    rows = game.system.ties(game.table, who)
    return [(game.table.name(row.other), game.table.fill(row.text)) for row in rows if row.secret == secret]


def test_a_club_shows_among_relationships(game, club):
    assert ties(game, game.beau)[0] == ("Rollers", "member; with Lou; allies: The Avalon")
    assert ties(game, club) == [("Beau", "member"), ("Lou", "member"), ("The Avalon", "ally")]
    assert ties(game, game.cop) == []
    assert game.system.game_json(game.table)["clubs"]["The Avalon"]["leader"] == "the Lady du Lac"


def test_a_rivalry_is_mutual_and_replaces_an_alliance(game, club):
    avalon = game.table.require("The Avalon")
    game.adjust(avalon, club, rival="true")
    assert ties(game, avalon) == [("Rollers", "rival")]
    assert ties(game, club)[2:] == [("The Avalon", "rival")]


def test_secrets_change_nothing_that_is_public(game, club):
    def public():
        people = [
            (
                ties(game, who),
                game.json(who),
                [row for row in game.system.sheet(game.table, who) if not row.secret],
            )
            for who in game.table.cast
        ]
        return people, game.system.game_json(game.table) | {"secrets": None}

    before = public()
    records = [
        game.play("club", game.beau, answers=[club, "mole", "Lou"]),
        game.adjust(club, infiltrated="yes"),
    ]
    assert all(line.secret for record in records for line in record.lines)
    assert public() == before
    assert len(ties(game, game.beau, secret=True)) == 2
    assert game.system.game_json(game.table)["secrets"] == {"infiltrated": ["Rollers"], "moles": ["Lou"]}


def test_joining_and_leaving_by_questions(game, club):
    game.play("club", game.beau, club, ["members", "Cop"])
    game.play("club", game.beau, club, ["leave", "Beau"])
    assert game.system.game_json(game.table)["clubs"]["Rollers"]["members"] == ["Lou", "Cop"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"allies": "Beau"}, "another club"),
        ({"mole": "Cop"}, "not a member"),
        ({"name": "Cop"}, "not a club"),
    ],
)
def test_what_makes_no_sense_is_refused(game, club, settings, reason):
    with pytest.raises(Refusal, match=reason):
        game.play("club", **({"name": "Rollers"} | settings))
