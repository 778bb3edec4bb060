"""The tiny Datasworn game with a world around it: truths, NPCs, a ship, and collections to roll whole."""

from tests.support.datasworn import holding, move, pack, ruleset, stat, table

NOTHING = ("Good.", "Fair.", "Bad.")


def even(path, *texts, **more):
    size = 100 // len(texts)
    rows = ((size * at + 1, size * (at + 1), {"text": text}) for at, text in enumerate(texts))
    return table(path, *rows, **more)


def shelf(path, *tables, name=None, **more):
    title = name or path.rpartition("/")[2].title()
    return holding(*tables, _id=f"oracle_collection:marsh/{path}", name=title, **more)


def _oracles():
    def world(key, air):
        return shelf(f"planet/{key}", even(f"planet/{key}/air", air), name=f"{key.title()} World")

    crowds = [even("settlement/population/inner", "Crowds"), even("settlement/population/outer", "A few")]
    cursed = {"tags": {"marsh": {"cursed_by": "oracle_rollable:marsh/character/look_cursed"}}}
    return {
        "core": shelf("core", even("core/action", "Guard"), even("core/theme", "Reeds")),
        "planet": shelf(
            "planet",
            even("planet/class", "Bog World", "Salt World"),
            even("planet/peril", "Quicksand"),
            collections={"bog": world("bog", "Damp"), "salt": world("salt", "Dry")},
        ),
        "settlement": shelf(
            "settlement",
            even(
                "settlement/name",
                *(
                    f"{a}{b}"
                    for a in ("Eel", "Fen", "Mud", "Reed")
                    for b in ("by", "ham", "ton", "wick", "ford")
                ),
            ),
            collections={
                "population": shelf("settlement/population", *crowds, oracle_type="table_shared_text")
            },
        ),
        "character": shelf(
            "character",
            even("character/role", "Ferryman"),
            even("character/look", "Muddy", **cursed),
            even("character/look_cursed", "Drowned"),
            collections={
                "name": shelf(
                    "character/name",
                    even("character/name/given", "Sedge"),
                    even("character/name/family", "Rush"),
                )
            },
        ),
        "space": shelf(
            "space",
            collections={
                "sector_name": shelf(
                    "space/sector_name",
                    even("space/sector_name/prefix", "Grey"),
                    even("space/sector_name/suffix", "Fens"),
                )
            },
        ),
    }


def world(**more_oracles):
    data = ruleset()
    data["oracles"] |= _oracles() | more_oracles
    data["moves"]["friends"] = holding(
        move("friends/make_a_connection", NOTHING, [stat("heart")]),
        move("friends/forge_a_bond", NOTHING, roll="progress_roll", tracks={"category": "Connection"}),
    )
    barge = {"_id": "asset:marsh/boats/barge", "name": "Barge", "category": "Command Vehicle"}
    barge |= {
        "options": {"name": {"field_type": "text"}},
        "abilities": [{"enabled": True, "text": "It floats."}],
    }
    data["assets"]["boats"] = holding(barge)
    cause = even("flood/cause", "The moon")
    flood = [
        {
            "roll": {"min": 1, "max": 50},
            "summary": "The sea came in.",
            "description": "We blame:\n\n{{table>x}}",
            "oracles": {"cause": cause},
            "quest_starter": "Find the old shore.",
        },
        {"roll": {"min": 51, "max": 100}, "summary": "It was always wet.", "description": "Nobody minds."},
    ]
    data["truths"] = {
        "flood": {"name": "The Flood", "options": flood},
        "boats": {"name": "Boats", "options": [{"description": "Everyone has one."}]},
    }
    pike = {
        "_id": "npc:marsh/fish/pike",
        "name": "Old Pike",
        "rank": 3,
        "drives": ["Eat"],
        "description": "It waits.",
    }
    data["npcs"] = {"fish": holding(pike, name="Fish")}
    data["atlas"] = {
        "land": holding(
            {"_id": "atlas_entry:marsh/land/levels", "name": "The Levels", "description": "Flat."}
        )
    }
    data["rarities"] = {
        "bell": {
            "_id": "rarity:marsh/bell",
            "name": "The Bell",
            "xp_cost": 4,
            "asset": "asset:marsh/companion/heron",
            "description": "It rings.",
        }
    }
    return pack(data)
