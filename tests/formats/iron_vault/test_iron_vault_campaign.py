import pytest

from journal_tui.formats.iron_vault.campaign import is_vault, read_campaign
from journal_tui.rules.toolkit.fields import open_ends
from tests.support.datasworn import pack
from tests.support.games import Game

WREN = """\ufeff---
name: Wren
iron-vault-kind: character
pronouns: she/her
callsign: Dipper
edge: 1
heart: 3
iron: 2
shadow: 2
wits: 1
health: 3
momentum: -2
wounded: true
initiative: false
xp_added: 1
xp_spent: 3
Quests_Progress: 9
Quests_XPEarned: 4
hometown: Eelby
assets:
  - id: asset:marsh/companion/heron
    abilities: [true, true]
    controls: {health: 1, health/lame: true}
    options: {name: Stilts}
  - id: asset:homebrew/path/punter
    abilities: [true]
---
```iron-vault-character-meters
```
She hates wet socks.
""".replace("\n", "\r\n")
VOW = """---
iron-vault-kind: progress
track-type: Vow
rank: dangerous
progress: 28
name: {}
tags: [{}]
---
"""
FILES = {
    "Fen.md": "---\niron-vault-kind: campaign\nname: The Fen\n---\n",
    "Characters/Wren.md": WREN,
    "Progress/a.md": VOW.format("Drain the fen", "incomplete"),
    "Progress/b.md": VOW.format("Find a boat", "complete"),
    "Clocks/Flood.md": "---\niron-vault-kind: clock\nsegments: 6\nprogress: 2\n---\n",
    "Journals/Day 10.md": "Later.",
    "Journals/Day 2.md": "Sooner.",
    "NPCs/Sedge.md": "---\naliases: [Old Sedge]\n---\nA ferryman.",
    "Locations/Sedge.md": "---\nbroken: [\n---\nA village.",
    "Templates/Clock.md": "---\niron-vault-kind: clock\n---\n",
}


def imported(data):
    campaign, game = read_campaign(FILES, data), Game(pack())
    for person in campaign.people:
        game.table.cast[person.uid], game.world.starts[person.uid] = person, person.sheet
    game.world.apply(campaign.opening)
    return campaign, game, campaign.people[0].uid


def test_a_character_arrives_as_they_stand():
    campaign, game, wren = imported(pack())
    sheet = game.json(wren)["sheet"]
    keys = ("heart", "health", "momentum", "wounded", "xp", "quests-legacy", "position", "momentum-max")
    assert [sheet[key] for key in keys] == [3, 3, -2, True, 2, 9, "", 8]
    assert sheet["assets"]["heron"] == {"abilities": [1, 2], "name": "Stilts", "health": 1, "lame": True}
    assert campaign.warnings == ["These rules lack an asset of Wren: asset:homebrew/path/punter."]
    person = campaign.people[0]
    assert (person.pronouns, person.aliases, campaign.texts[person.uid]) == (
        "she/her",
        ("Dipper",),
        "She hates wet socks.",
    )
    assert person.facts["hometown"] == "Eelby"


def test_the_next_move_can_be_played():
    _, game, wren = imported(pack())
    assert game.play("fulfill-your-vow", wren, answers=[[6, 7]]).roll.result == "weak"
    assert ["Flood" in end.text and "2/6" in end.text for end in open_ends(game.table)] == [True]


def test_notes_become_pages_and_journals_keep_their_order():
    campaign = read_campaign(FILES, pack())
    assert (campaign.name, campaign.playset.whole) == ("The Fen", ("starforged",))
    assert campaign.journals == ["Journals/Day 2.md", "Journals/Day 10.md"]
    assert campaign.skipped == ["Templates/Clock.md"]
    pages = {person.name: person for person in campaign.people}
    assert (pages["Sedge"].kind, campaign.texts[pages["Sedge"].uid]) == (
        "place",
        "---\nbroken: [\n---\nA village.",
    )
    assert (pages["Sedge (NPCs)"].kind, pages["Sedge (NPCs)"].aliases) == ("npc", ("Old Sedge",))
    assert pages["Find a boat"].facts["progress"] == "28"
    assert is_vault(FILES)
    assert not is_vault({"a.md": "Plain prose."})


def test_without_the_rules_nothing_is_lost():
    campaign, game, _ = imported(None)
    assert campaign.people[0].facts["heart"] == "3"
    assert "Stilts" in campaign.people[0].facts["assets"]
    assert any("Drain the fen" in end.text and "7/10" in end.text for end in open_ends(game.table))


@pytest.mark.parametrize(
    ("playset", "whole", "in_part"),
    [
        ("{type: registry, key: classic_delve}", "classic delve", ""),
        ("{type: registry, key: classic_delve__lodestar__ironsmith}", "classic delve lodestar ironsmith", ""),
        ("{type: registry, key: starforged__starsmith__si_assets}", "starforged starsmith", "sundered_isles"),
        ("{type: registry, key: sundered_isles__assets_all}", "starforged sundered_isles", ""),
        (
            "{type: globs, lines: ['*:fen/**', '@include(starforged)', 'asset:isles/**', '!*:bog/**']}",
            "starforged fen",
            "isles",
        ),
        (
            "{type: globs, lines: ['*:sundered_isles/**', '*:sundered_isles_supp/**']}",
            "starforged sundered_isles",
            "",
        ),
    ],
)
def test_the_playset_names_the_ruleset_and_its_expansions(playset, whole, in_part):
    note = f"---\niron-vault-kind: campaign\nironvault:\n  playset: {playset}\n---\n"
    assert read_campaign({"c.md": note}, None).playset == (tuple(whole.split()), tuple(in_part.split()))


def track(name, more):
    return {f"{name}.md": f"---\niron-vault-kind: progress\nTrack-Type: Vow\nProgress: 3\n{more}\n---\n"}


def test_a_track_keeps_its_rank_and_never_goes_to_the_wrong_character():
    files = {"Characters/Wren.md": WREN} | track("Ice", "Difficulty: Epic") | track("Odd", "rank: hard")
    files |= track("Mill", 'rank: epic\ncharacter: "[[South/Bode.md|Bode]]"')
    campaign = read_campaign(files, pack())
    assert [line.text for line in campaign.opening.lines[1:]] == [
        "Vow: Ice (epic, 0¾/10)",
        "Vow: Odd (dangerous, 0¾/10)",
    ]
    assert "Mill" in [person.name for person in campaign.people]
    assert "Bode (1)" in campaign.warnings[0] and "“Odd”, so dangerous was guessed" in campaign.warnings[1]
