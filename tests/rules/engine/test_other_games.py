"""Kinds of game that we don't ship, each as a small pack."""

from fractions import Fraction

import icepool
import pytest

from journal_tui.errors import Refusal
from tests.support.evenings import Evening, chances, pack_of, sorted_faces

ROLL_UNDER = """
[sheet]
abilities = { each = ["str", "dex", "wil"], start = "3d6", min = 3, max = 18 }
hp = { type = "meter", start = 4, max = 4 }
armor = { value = "min(3, bonus('armor'))" }
encumbered = { type = "condition", value = "sum(gear, it.slots) >= 5", modifiers = -2 }

[sheet.gear]
one = "item"
max = 5
size = "it.slots"
repeats = true
start = ["Torch"]
fields = { slots = { min = 0, start = 1 }, protects = { min = 0 } }
modifiers = [{ add = "it.protects", to = "armor" }]

[moves.save]
ask.ability.from = "abilities"
add = "ability"
roll.dice = "d20"
roll.adds-to = "target"
roll.results = { pass = "total <= target", fail = { test = "total < 20", hit = false }, fumble = true }
on.fumble.effects = [{ roll.hurt = "d6" }, { lose = "hp", amount = "max(0, hurt - armor)" }]

[moves.take]
ask.what.type = "text"
effects = [{ gain = "gear", item = "what" }]

[moves.light-the-way]
when = "'torch' in gear"
effects = [{ lose = "gear", item = "'torch'" }, { tick = "Dawn", amount = 2, size = 4 }]
"""

SIXES = """
[sheet]
wits = { min = 0, start = 3 }
tools = { min = 0, start = 2 }
strain = { min = 0 }

[moves.try.roll]
dice = { base = "(wits)d6>=6", gear = "(tools)d6>=6" }
results = { stunt = "total >= 2", success = "total = 1", failure = true }
offers.push.effects = [
  { reroll = "dice", which = "it > 1 and it < 6" },
  { gain = "strain", amount = "showing(1, base)" },
  { lose = "tools", amount = "showing(1, gear)" },
]
offers.luck.effects = [{ reroll = "base", which = "ask" }]
"""

MEMORIES = """
[sheet.memories]
one = "memory"
max = 2
must-drop = true
fields.experiences = { one = "experience", max = 2 }

[books.years]
dice = "d4 - d4"
prompts = [
  ["Who took you in?", "Who remembers you?"],
  [{ text = "What did you lose?", effects = [{ gain = "memories" }] }],
  [{ text = "Where did you go?", effects = [{ gain = "memories" }] }, "Why did you return?"],
  [{ text = "What remains?", effects = [{ gain = "memories" }] }],
]

[moves.live]
effects = [{ read = "years" }]

[moves.recall]
ask.memory.from = "memories"
ask.experience.type = "text"
effects = [{ gain = "memory.experiences", item = "experience" }]
"""


def test_roll_under_with_slots(tmp_path):
    game = Evening(tmp_path, pack_of(ROLL_UNDER))
    game.add("Pim", "str=12", "item=Mail:2:2")
    assert all(3 <= score <= 18 for score in game.sheet("Pim", "dex", "wil"))
    assert game.odds("save", "Pim", ability="str") == {
        "pass": Fraction(12, 20),
        "fail": Fraction(7, 20),
        "fumble": Fraction(1, 20),
    }
    game.play("save", "ability=str", dice=[20, 5])
    assert game.sheet("Pim", "armor", "hp") == (2, 1)
    game.play("take", "what=Anvil:2")
    game.play("save", "ability=str", dice=[11])
    assert (game.sheet("Pim", "encumbered"), game.last) == (True, ("fail", 11))
    assert "No room for Rope" in game.play("take", "what=Rope")
    game.play("take", "what=Torch", "drop=Anvil")
    assert list(game.sheet("Pim", "gear")) == ["Torch", "Mail", "torch-2"]


def test_a_move_goes_with_its_item_and_ticks_a_clock(tmp_path):
    game = Evening(tmp_path, pack_of(ROLL_UNDER))
    game.add("Pim")
    assert "Loses Torch; Dawn 2/4" in game.play("light-the-way")
    assert game.play("clock", "name=Dawn")[0] == "Clock: Dawn · 3/4"
    with pytest.raises(Refusal, match="not one of Pim's moves"):
        game.play("light-the-way")


def test_rolled_creation_varies(tmp_path):
    game = Evening(tmp_path, pack_of(ROLL_UNDER))
    for number in range(8):
        game.add(f"Hero {number}")
    assert len({game.sheet(f"Hero {number}", "str", "dex", "wil") for number in range(8)}) > 1


def test_a_pool_of_sixes_that_can_be_pushed(tmp_path):
    game = Evening(tmp_path, pack_of(SIXES))
    game.add("Una")
    sixes = 5 @ (icepool.d6 == 6)
    assert game.odds("try", "Una") == chances(
        sixes, stunt=lambda n: n >= 2, success=lambda n: n == 1, failure=lambda n: True
    )
    game.play("try", dice=[6, 1, 3, 4, 1, 1, 6], choose=["push"])
    assert (game.last, game.state["last"]["dice"]) == (("stunt", 2), [6, 1, 1, 6, 1])
    assert game.sheet("Una", "strain", "tools") == (2, 1)
    game.play("try", "which=2 3", dice=[2, 5, 3, 4, 6, 2], choose=["luck"])
    assert (game.last, game.state["last"]["dice"]) == (("success", 1), [6, 5, 2, 4])


def test_a_prompt_book_with_limited_memories(tmp_path):
    game = Evening(tmp_path, pack_of(MEMORIES))
    game.add("Old Tam")
    assert game.play("live")[-1] == "Who took you in?"
    assert game.play("live", dice=[1, 4])[-1] == "Who remembers you?"
    assert game.play("live", "memory=The mill", dice=[2, 2])[-1] == "What did you lose?"
    game.play("live", "memory=The sea", dice=[2, 1])
    assert game.play("live", dice=[1, 2])[-1] == "Why did you return?"
    game.play("live", "memory=The hill", "drop=The mill", dice=[4, 1])
    for experience in ("A storm", "A song", "A wreck"):
        game.play("recall", "memory=The sea", f"experience={experience}")
    assert game.sheet("Old Tam", "memories") == {
        "The sea": {"experiences": ["A storm", "A song"]},
        "The hill": {"experiences": []},
    }
    with pytest.raises(Refusal, match="to its end"):
        game.play("live", dice=[2, 1])


@pytest.mark.parametrize(
    ("dice", "test", "die", "holds"),
    [
        ("2d6", "doubles", sorted_faces(6, 6), lambda faces: faces[0] == faces[1]),
        (
            "3d6kh2",
            "total >= 9 and lowest > 1",
            sorted_faces(6, 6, 6),
            lambda f: f[1] + f[2] >= 9 and f[0] > 1,
        ),
        ("d8 + d6 + 2", "natural = 7 or highest = 8", sorted_faces(8, 6), lambda f: sum(f) == 7 or f[1] == 8),
        (
            "6d10>=6",
            "total + showing(10) / 2 * 2 >= 4",
            sorted_faces(*[10] * 6),
            lambda f: sum(d >= 6 for d in f) + f.count(10) // 2 * 2 >= 4,
        ),
        (
            "4d6",
            "any(faces, showing(it) >= 3)",
            sorted_faces(6, 6, 6, 6),
            lambda f: f[0] == f[2] or f[1] == f[3],
        ),
        ("d100", "total <= 45 and mod(total, 11) = 0", icepool.d100, lambda total: total in (11, 22, 33, 44)),
        (
            "max(d8!, d6!)",
            "total >= 8",
            icepool.highest(icepool.d8.explode(depth=9), icepool.d6.explode(depth=9)),
            lambda t: t >= 8,
        ),
    ],
)
def test_odds_of_what_the_dice_show(tmp_path, dice, test, die, holds):
    game = Evening(
        tmp_path, pack_of(f'[moves.go.roll]\ndice = "{dice}"\nresults = {{ yes = "{test}", no = true }}')
    )
    game.add("Ann")
    assert game.odds("go", "Ann") == chances(die, yes=holds, no=lambda _: True)


PANIC = """
[sheet]
stress = { min = 0, start = 1 }
bennies = { one = "benny", start = 3 }
tower = { type = "meter", max = 4, start = 4 }

[moves.act.roll]
dice = { base = "2d6>=6", nerves = "(stress)d6>=6" }
results = { clean = "total >= 2", close = "total = 1", caught = true }
offers.push.effects = [{ gain = "stress" }, { reroll = "dice", which = "it != 6" }]

[moves.pull]
effects = [
  { roll.fallen = "(tower)d6=1", quiet = true },
  { lose = "tower", amount = "fallen" },
  { spend = "bennies" },
]
"""


@pytest.fixture
def panic(tmp_path):
    game = Evening(tmp_path, pack_of(PANIC))
    game.add("Ri")
    return game


def test_a_push_rolls_the_stress_die_that_it_adds(panic):
    panic.play("act", choose=["push"], dice=[6, 2, 3, 4, 5, 6])
    assert (panic.state["last"]["dice"], panic.last) == ([6, 4, 5, 6], ("clean", 2))


def test_the_lesser_of_two_hits_is_marked_as_weak(panic):
    for dice, grade in ([6, 6, 1], "hit"), ([6, 1, 1], "weak"), ([1, 1, 1], "miss"):
        panic.play("act", dice=dice)
        assert panic.card.record.roll.grade == grade


def test_a_quiet_roll_keeps_its_dice_off_the_card(panic):
    assert panic.play("pull", dice=[1, 4, 1, 6]) == ["Ri · Pull", "-2 Tower (2/4); -1 benny"]
