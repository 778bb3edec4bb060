"""A small companion, whose `oracle` shadows the toolkit's."""

OMENS = """
format = 2
id = "omens"
title = "Omens"
companion = true
about = "Signs and portents."
credit = "Omens, by Ada Example."

[sheet.dread]
type = "meter"
for = ["campaign"]
max = 6
start = 2

[sheet.nerve]
type = "number"

[moves.omen]
for = ["campaign"]
roll = { dice = "1d6", results = { calm = "total > dread", ill = true } }
on.ill.effects = [{ gain = "dread" }, { table = "signs" }]

[moves.oracle]
for = ["campaign"]
effects = [{ say = "The omens are silent" }]

[moves.steel-yourself]
roll = { dice = "1d6", add = "nerve", results = { firm = "total >= 4", shaken = true } }

[tables.signs]
rows = ["A crow", "A cold wind"]

[decks.runes]
cards = ["Sun", "Ice", "Hail"]
"""


def add_omens(cli, folder, pack_id="omens", **changes):
    text = OMENS.replace('id = "omens"', f'id = "{pack_id}"')
    for old, new in changes.items():
        text = text.replace(old, new)
    (folder / f"{pack_id}.toml").write_text(text)
    cli("rules", "add", folder / f"{pack_id}.toml")
