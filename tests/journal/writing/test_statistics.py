from datetime import date, timedelta
from random import Random

import pytest

from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import add_person, adjust, state_at
from journal_tui.journal.writing.prompts import prompts
from journal_tui.journal.writing.statistics import Survey, luck, storyline_words, streak
from journal_tui.ui.drawing.charts import columns, lying_bar
from tests.support.stories import add_chapter, append, roll


def test_a_survey_counts_storylines_people_and_dice(journal):
    campaign = journal.create("Bells", "freeform")
    first = campaign.chapter()
    tess, fay = (add_person(campaign, Spot(first.id), name).uid for name in ("Tess Marlow", "Fay"))
    add_chapter(campaign, "Two", "Tess met Tess. %%Fay%%", roll(tess), roll(fay), pov=[tess])
    add_chapter(campaign, "What if", "Fay, Fay, Fay.", roll(fay), after=first.id, branch=True, pov=[tess])
    survey = Survey(campaign)
    list(survey.gather())
    assert storyline_words(survey.chapters) == {tess: 3}
    assert survey.appearances[1] == {tess: 3, fay: 1}
    assert (survey.faces, survey.sums) == ({6: {3: 2, 5: 2}}, {(6, 6): {8: 2}})


def test_luck_is_in_standard_errors():
    assert luck(6, {1: 5, 6: 5}) == 0
    assert luck(2, {2: 100}) == pytest.approx(10)  # a coin's deviation is 0.5, so the error is 0.05


def test_a_streak_survives_an_unfinished_today():
    today = date(2030, 3, 1)
    days = {today - timedelta(back): words for back, words in enumerate([10, 500, 600, 20, 0, 900])}
    assert (streak(days, today), streak(days, today, 500), streak({}, today)) == (4, 2, 0)


def test_charts_are_to_scale():
    rows = ["".join(text for text, _ in row)[8:] for row in columns([0, 25, 50, 100], 2, 2)]
    assert rows[:2] == ["      █ ", "  ▄ █ █ "]
    assert "".join(text for text, _ in lying_bar(3, 10, 10, expected=6)) == "▇▇▇  │    "


def test_prompts_come_from_the_story(journal):
    campaign = journal.create("Bells", "boarbristle")
    first = campaign.chapter()
    tess = add_person(campaign, Spot(first.id), "Tess", given=[("house", "minerval")]).uid
    fay, morgan, _ = (
        add_person(campaign, Spot(first.id), name, "npc").uid for name in ("Fay", "Morgan", "Wick")
    )
    adjust(campaign, Spot(first.id), tess, fay, [("enemy", "true")])
    adjust(campaign, Spot(first.id), tess, morgan, [("favors", "1")])
    add_chapter(campaign, "Two", "Nothing.")
    last = add_chapter(campaign, "Three")
    append(campaign, last, "Tess and Morgan.")
    enemy, absent, favor, *rest = prompts(
        campaign, state_at(campaign, Spot(last.id)), last.id, tess, Random(1)
    )
    assert "Fay" in enemy and f"since “{first.title}”" in enemy
    assert "Wick" in absent and first.title in absent
    assert "Morgan" in favor and "favor" in favor
    assert rest and not any("{" in text or "Morgan" in text for text in rest)
