"""Paragraphs that are parted and joined in one copy while another works on the same words."""

import os
import re
from itertools import combinations, count
from random import Random

import pytest

from journal_tui.journal import chapters, undoing
from journal_tui.journal.draft import Draft
from journal_tui.journal.history import reshaping
from journal_tui.journal.merging import conflicts
from journal_tui.journal.merging.replica import Replica
from journal_tui.journal.merging.three_way import merge_text
from tests.support.copies import meet

TEXT = "Rain fell. The bell rang nine. Nobody stirred.|Tess woke in the dark.|Fay was at the door."
PARTED, JOINED = ("nine. Nobody", "nine.|Nobody"), ("dark.|Fay", "dark. Fay")


def spelled(text):
    return text.replace("|", "\n\n")


def told(copy):
    return "|".join(copy.told()["Chapter 1"])


def retype(copy, old, new):
    copy.retype(spelled(old), spelled(new))


@pytest.fixture
def ann(new_copy):
    return new_copy().begin("Ann", spelled(TEXT))


@pytest.fixture
def bob(new_copy, ann):
    return new_copy().join(ann, "Bob")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PARTED, ("stirred", "woke")),
        (PARTED, ("The bell", "A bell")),
        (PARTED, ("stirred.", "stirred. Not yet.")),
        (PARTED, ("fell. The bell rang", "poured. The gong rang")),
        (PARTED, ("fell. The", "fell.|The")),
        (PARTED, ("stirred.|Tess", "stirred. Tess")),
        (("Nobody stirred", "Nobody|stirred"), ("Rain fell", "Rain|fell")),
        (JOINED, ("at the door", "at the window")),
        (JOINED, ("Tess woke", "Tess sat up")),
        (JOINED, ("stirred.|Tess", "stirred. Tess")),
        (JOINED, ("woke in", "woke|in")),
        (JOINED, ("was at", "was|at")),
        ((" Nobody stirred.|Tess", "|Nobody stirred. Tess"), ("stirred", "spoke")),
    ],
)
@pytest.mark.parametrize("where", ["here", "there", "in a window"])
def test_both_changes_apply(ann, bob, one, other, where):
    draft = Draft(ann.campaign, 1)
    retype(bob if where == "there" else ann, *one)
    if where == "in a window":
        draft.save([spelled(TEXT.replace(*other))])
    else:
        retype(ann if where == "there" else bob, *other)
    meet(ann, bob)
    assert told(bob) == TEXT.replace(*one).replace(*other)


@pytest.mark.parametrize(
    ("regrouping", "edit", "result"),
    [
        (PARTED, ("nine. Nobody", "ten. Everyone"), "rang ten.|Everyone stirred.|Tess"),
        (PARTED, ("nine. ", "nine. It was late. "), "nine. It was late.|Nobody stirred.|Tess"),
        (PARTED, ("Nobody", "Yet Nobody"), "nine.|Yet Nobody stirred.|Tess"),
        (PARTED, ("nine. Nobody stirred", "nine.|Nobody spoke"), "nine.|Nobody spoke.|Tess"),
        (PARTED, ("The bell rang nine.", "*The bell rang nine.*"), "fell. *The bell rang nine.*|Nobody"),
        (
            ("dark.|Fay", "dark. She sat up. Fay"),
            ("Tess woke in the dark.", "“Tess woke in the dark.”"),
            "dark.” She sat up. Fay",
        ),
        (
            (" The bell rang nine. Nobody stirred.|", " Nobody stirred.|The bell rang nine. "),
            ("Nobody stirred.", "*Nobody stirred.*"),
            "fell. *Nobody stirred.*|The bell",
        ),
        (
            (
                " The bell rang nine. Nobody stirred.|Tess woke in the dark.|",
                " Tess woke in the dark. The bell rang nine. Nobody stirred.|",
            ),
            ("The bell rang nine.", "*The bell rang nine.*"),
            "dark. *The bell rang nine.* Nobody",
        ),
        (JOINED, ("dark.", "dark. She sat up."), "dark. She sat up. Fay was"),
        (JOINED, ("Fay", "Young Fay"), "dark. Young Fay was"),
        (JOINED, ("Fay", "Wren"), "dark. Wren was"),
    ],
)
def test_so_does_a_change_at_the_very_seam(ann, bob, regrouping, edit, result):
    retype(ann, *regrouping)
    retype(bob, *edit)
    meet(ann, bob)
    assert result in told(bob)
    assert all(told(bob).count(word) == 1 for word in ("bell", "Tess", "door"))


def test_an_edit_follows_its_words_through_later_edits_and_a_further_parting(ann, bob):
    for old, new in [JOINED, ("Tess woke", "Tess sat"), ("Fay was at", "Fay was|at")]:
        retype(ann, old, new)
        ann.changes()
    retype(bob, "door", "window")
    meet(ann, bob)
    assert told(bob).endswith("stirred.|Tess sat in the dark. Fay was|at the window.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Tess woke in the dark.|Fay was at the door.", "Fay was at the door. Tess woke in the dark."),
        ("The bell rang nine. Nobody stirred.", "Nobody stirred.|The bell rang nine."),
    ],
)
def test_sentences_that_change_places_keep_their_own_full_stops(ann, bob, old, new):
    def added(text):
        return text.replace("dark.", "dark. She sat up.").replace("stirred.", "stirred. Not yet.")

    retype(ann, old, new)
    retype(bob, TEXT, added(TEXT))
    meet(ann, bob)
    assert told(bob) == added(TEXT.replace(old, new))


def test_a_word_that_an_edit_cuts_off_from_a_moved_sentence_has_moved_with_it(ann, bob):
    retype(
        ann, "Tess woke in the dark.|Fay was at the door.", "Fay was at the door. Tess now woke in the dark."
    )
    retype(bob, "Tess woke", "Young Tess woke")
    meet(ann, bob)
    assert told(bob).endswith("stirred.|Fay was at the door. Young Tess now woke in the dark.")


PLACES = [(0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1)]


@pytest.mark.parametrize(("one", "other"), list(combinations(PLACES, 2)))
def test_a_sentence_that_two_moved_ends_in_one_of_those_places_and_no_other_moves(one, other):
    rest = [
        ["The ferry left at dusk.", "She had no ticket."],
        ["He looked again.", "There was a smudge."],
        ["The porter met them.", "He read out some names."],
        ["Fay was at the door."],
    ]

    def with_it_at(paragraph, at):
        paragraphs = [list(each) for each in rest]
        paragraphs[paragraph].insert(at, "The ink had run in the rain.")
        return "\n\n".join(map(" ".join, paragraphs))

    sides = with_it_at(*one), with_it_at(*other)
    merged = merge_text(with_it_at(1, 1), *sides, ("Ann", "Bob"))
    assert merged in sides or (one[0] == other[0] and "%%Conflict" in merged)


@pytest.mark.parametrize("later", ["Ann", "Bob"])
def test_a_reworded_sentence_stays_whole_when_one_joins_its_paragraph_and_the_other_parts_it_off(
    ann, bob, later
):
    for old, new in [("Rain", "Snow"), ("Snow", "Hail"), ("Hail", "Rain")]:  # so that it is traced last
        retype(copy := ann if later == "Ann" else bob, old, new)
        copy.changes()
    retype(
        ann,
        f"{TEXT.split('|')[0]}|Tess woke in the dark.",
        "Tess woke in the dark. Rain fell. The bell rang ten. Nobody stirred.",
    )
    retype(bob, "fell. The", "fell.|The")
    meet(ann, bob)
    assert "The bell rang ten. Nobody stirred." in told(bob)


def test_a_sentence_added_to_a_speech_stays_in_it_when_another_parts_the_speech_there():
    base = '"I waited all night. The soup went cold."'
    parted, longer = base.replace(". The", '."\n\n"The'), base.replace(". The", ". I lit the lamp. The")
    assert merge_text(base, parted, longer, ("Ann", "Bob")) == parted.replace(
        "night.", "night. I lit the lamp."
    )


def test_a_parting_and_a_sentence_moved_across_it_both_apply(ann, bob):
    retype(
        ann,
        "Rain fell. The bell rang nine. Nobody stirred.",
        "Nobody stirred. Rain fell. The bell rang nine.",
    )
    retype(bob, "fell. The", "fell.|The")
    meet(ann, bob)
    assert told(bob).startswith("Nobody stirred. Rain fell.|The bell rang nine.|Tess")


def test_a_new_sentence_that_is_then_reworded_stays_whole_when_its_paragraph_is_joined(ann, bob):
    for old, new in [("woke", "sat"), ("sat", "lay"), ("lay", "woke"), JOINED]:  # so that it is traced last
        retype(ann, old, new)
        ann.changes()
    retype(bob, "Fay was", "A cart went by the gate. Fay was")
    bob.changes()
    retype(bob, "by the gate", "by the far gate")
    meet(ann, bob)
    assert told(bob).endswith("|Tess woke in the dark. A cart went by the far gate. Fay was at the door.")


def test_sentences_that_two_added_beside_one_that_has_moved_away_are_no_conflict(ann, bob):
    retype(ann, "Tess woke in the dark.", "A cart went by. Tess woke in the dark. It was cold.")
    ann.changes()
    retype(
        ann,
        " Tess woke in the dark. It was cold.|Fay was at the door.",
        " It was cold.|Fay was at the door. Tess woke in the dark.",
    )
    retype(bob, "Tess woke", "The fire was out. Tess woke")
    meet(ann, bob)
    assert not bob.conflicts()
    assert all(
        told(bob).count(each) == 1 for each in ("A cart went by.", "It was cold.", "The fire was out.")
    )


def test_a_paragraph_that_is_moved_and_half_rewritten_takes_an_edit_of_the_other_half(ann, bob):
    first = "Rain fell. The bell rang nine. Nobody stirred."
    retype(ann, f"{first}|", "")
    retype(ann, "door.", "door.|A cart went by on its way to market. The bell rang nine.")
    retype(bob, "nine", "ten")
    meet(ann, bob)
    assert told(bob).split("|") == [
        *TEXT.split("|")[1:],
        "A cart went by on its way to market. The bell rang ten.",
    ]


def test_a_new_paragraph_is_not_a_deleted_one_for_a_few_common_words(ann, bob):
    retype(ann, "Rain fell. The bell rang nine. Nobody stirred.|", "")
    retype(ann, "door.", "door.|Nobody rang.")
    retype(bob, "Rain", "Snow")
    meet(ann, bob)
    assert told(bob) == f"{TEXT.replace('Rain', 'Snow')}|Nobody rang."


@pytest.mark.parametrize("edit", ["door. It shut.", "window.", None])
@pytest.mark.parametrize("side", range(3))
def test_an_edit_to_one_side_of_a_conflict_in_joined_paragraphs_shows_on_that_side_only(
    new_copy, ann, bob, side, edit
):
    cy, verbs = new_copy().join(ann, "Cy"), ["sat", "lay", "hid"]
    retype(ann, *JOINED)
    for copy, verb in zip((ann, bob, cy), verbs, strict=True):
        retype(copy, "woke", verb)
    meet(ann, bob, cy)
    sides = [f"Tess {verb} in the dark. Fay was at the door." for verb in verbs]
    assert told(cy).split("|")[2::2] == sides
    old = sides[side]
    sides[side] = old.replace("door.", edit) if edit else old.partition(" Fay")[0]
    retype(bob, old, sides[side])
    meet(ann, bob, cy)
    assert told(cy).split("|")[2::2] == sides


def test_a_side_that_is_edited_after_the_conflict_was_parted_does_not_come_back(new_copy, ann, bob):
    cy = new_copy().join(ann, "Cy")
    retype(cy, *PARTED)
    retype(ann, "stirred", "spoke")
    retype(bob, "stirred", "slept")
    meet(ann, bob)
    retype(ann, "spoke", "sang")
    meet(ann, bob, cy)
    retype(bob, "slept", "snored")
    meet(ann, bob, cy)
    sides = [line for line in told(cy).split("|") if line.startswith("Nobody")]
    assert {"Nobody sang.", "Nobody snored."} <= set(sides)
    assert "Nobody slept." not in sides


def test_a_quarrel_in_one_half_is_a_conflict_there_which_outlasts_other_edits(ann, bob):
    retype(ann, "nine. Nobody stirred", "nine.|Nobody spoke")
    retype(bob, "stirred", "slept")
    meet(ann, bob)
    retype(ann, "Rain", "Snow")
    retype(bob, "Nobody slept", "Nobody else slept")
    meet(ann, bob)
    sides = "%%Conflict 1 of 2: Ann%%|Nobody spoke.|%%Conflict 2 of 2: Bob%%|Nobody else slept."
    assert told(ann).startswith(f"Snow fell. The bell rang nine.|{sides}|Tess")
    conflicts.take(ann.campaign, ann.conflicts()[0], 0)
    meet(ann, bob)
    assert told(bob).startswith("Snow fell. The bell rang nine.|Nobody spoke.|Tess")
    undoing.undo(ann.campaign)
    meet(ann, bob)
    assert sides in told(bob)


def test_halves_that_were_put_in_order_can_still_be_moved(ann, bob):
    retype(ann, *PARTED)
    retype(bob, "fell. The", "fell.|The")
    meet(ann, bob)
    retype(ann, "The bell rang nine.|Nobody stirred.", "Nobody stirred.|The bell rang nine.")
    retype(bob, "nine", "ten")
    meet(ann, bob)
    assert told(bob).startswith("Rain fell.|Nobody stirred.|The bell rang ten.|Tess")
    version = Replica(ann.campaign).version
    meet(ann, bob)
    assert Replica(ann.campaign).version == version


def test_a_half_that_was_moved_stays_there_when_its_family_is_later_edited_in_two_copies(ann, bob):
    steps = [PARTED, ("fell. The", "fell.|The"), ("stirred.|Tess", "stirred. Tess")]
    for old, new in [*steps, ("Rain fell.|The bell rang nine.", "The bell rang nine.|Rain fell.")]:
        retype(ann, old, new)
        meet(ann, bob)
    retype(ann, "stirred. Tess", "stirred.|Tess")
    retype(bob, "Tess woke", "Tess sat")
    meet(ann, bob)
    assert told(bob).startswith("The bell rang nine.|Rain fell.|Nobody stirred.|Tess sat")


def test_an_edit_keeps_the_half_that_it_ends_in_out_of_the_trash(ann, bob):
    retype(ann, *PARTED)
    campaign = ann.campaign
    spot = reshaping.paragraph_starting(campaign, campaign.chapter(), "Nobody")
    chapters.trash(campaign, reshaping.split(campaign, spot, "Two"))
    retype(bob, "stirred", "slept")
    meet(ann, bob)
    assert ann.told()["Two"][0] == "Nobody slept."


@pytest.mark.parametrize("seed", range(300 if os.environ.get("JOURNAL_TUI_LONG") else 6))
def test_however_three_copies_regroup_and_add_every_word_stands_once_and_in_order(new_copy, seed):
    random, numbers = Random(seed), count(100)
    sentences = [f"w{n} w{n + 1} w{n + 2}." for n in range(0, 27, 3)]
    first = new_copy().begin("Ann", "\n\n".join(" ".join(sentences[at : at + 3]) for at in (0, 3, 6)))
    copies = [first, *(new_copy().join(first, name) for name in ("Bob", "Cy"))]
    untouched = random.sample(range(0, 27, 3), 9)
    for _ in range(14):
        copy, deed = random.choice(copies), random.random()
        (text,) = (draft := Draft(copy.campaign, 1)).blocks()
        if deed < 0.55:
            seam = random.choice(list(re.finditer(r"(?<=\.)\s+", text)))
            draft.save([text[: seam.start()] + ("\n\n" if seam[0] == " " else " ") + text[seam.end() :]])
        elif deed < 0.75 and untouched:
            copy.retype(f" w{untouched[-1] + 1} ", f" w{untouched.pop() + 1} x{next(numbers)} ")
        else:
            copy.take(random.choice(copies).changes())
        if random.random() < 0.7:
            copy.changes()
    meet(*copies)
    assert re.sub(r" x\d+", "", told(first)).replace("|", " ") == " ".join(sentences)
    assert sorted(re.findall(r"x(\d+)", told(first))) == list(map(str, range(100, next(numbers))))
