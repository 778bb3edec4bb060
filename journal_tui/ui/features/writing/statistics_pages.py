"""The pages of the statistics screen."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from fractions import Fraction

from journal_tui.dice.odds import sum_odds
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.writing.goals import words_by_day
from journal_tui.journal.writing.statistics import Survey, luck, mean, storyline_words, streak
from journal_tui.prose.phrases import counted, percent
from journal_tui.ui.drawing.charts import SHADES, columns, lying_bar, shade
from journal_tui.ui.drawing.rows import Styled, StyledRow, bar, fit, wrapped

_LABEL = 24
_MOST_BARS = 20
_UNLIKELY = 2.0
"""Standard errors from the mean that fair dice pass only one time in twenty."""


def words_page(
    campaign: Campaign, survey: Survey, here: int, goals: Mapping[str, int], width: int, height: int
) -> list[StyledRow]:
    days, today, daily = words_by_day(campaign), date.today(), goals.get("daily", 0)
    chapter = campaign.chapter(here)
    storylines = storyline_words(survey.chapters)
    line = "Campaign" if here in campaign.tree.line() else "This branch's line"
    rows = [
        _figure("Today", max(0, days.get(today, 0)), daily),
        _figure("This chapter", chapter.words),
        *(_figure(f"{campaign.name_of(who)}'s storyline", storylines[who]) for who in chapter.viewpoints[:2]),
        _figure(line, sum(each.words for each in survey.chapters), goals.get("campaign", 0)),
    ]
    shown = [today - timedelta(back) for back in reversed(range(max(2, min(60, (width - 8) // 2))))]
    words = [max(0, days.get(day, 0)) for day in shown]
    run = f"streak {counted(streak(days, today, daily), 'day')}"
    notes = f"  {sum(words[-7:]):,} in 7 days · best day {max(0, *days.values(), 0):,} · {run}"
    first = f"{shown[0].day} {shown[0]:%b}"
    return [
        *rows,
        [],
        [("Words by day", "title"), (notes, "quiet")],
        *columns(words, max(3, min(14, height - len(rows) - 4)), 2, daily),
        [(" " * 8 + first + "today".rjust(2 * len(shown) - len(first)), "quiet")],
    ]


def _figure(label: str, words: int, goal: int = 0) -> StyledRow:
    row = [*fit([(label, "quiet")], _LABEL), (f"{words:>10,}", "bold")]
    if goal:
        share = "reached" if words >= goal else percent(Fraction(words, goal))
        row += [("  ", ""), *bar(min(words, goal), goal, 16, "good"), (f" of {goal:,} · {share}", "")]
    return row


def chapters_page(campaign: Campaign, survey: Survey, here: int, width: int) -> list[StyledRow]:
    rows: list[StyledRow] = [[("Words by chapter", "title")]]
    top = max(chapter.words for chapter in survey.chapters)
    for number, chapter in enumerate(survey.chapters, 1):
        mark, look = ("›", "bold") if chapter.id == here else (" ", "")
        rows.append(
            _bar_row([(f"{mark}{number:>3} ", "quiet"), (chapter.title, look)], chapter.words, top, width)
        )
    if storylines := storyline_words(survey.chapters).most_common():
        rows += [[], [("Words by storyline", "title")]]
        rows += [
            _bar_row([(f"     {campaign.name_of(who)}", "")], words, storylines[0][1], width)
            for who, words in storylines
        ]
    return rows


def _bar_row(label: StyledRow, value: int, top: int, width: int) -> StyledRow:
    room = width * 2 // 5
    return [*fit(label, room), (f"{value:>9,} ", ""), *lying_bar(value, top, width - room - 10)]


def cast_page(campaign: Campaign, survey: Survey, width: int) -> list[StyledRow]:
    """With more chapters than columns, a column stands for several."""
    room, count = max(1, width - _LABEL - 6), len(survey.appearances)
    step = -(-count // room)
    cell = max(1, min(4, room // count))
    groups: list[Counter[str]] = [Counter() for _ in range(0, count, step)]
    chapters_of: Counter[str] = Counter()
    for index, people in enumerate(survey.appearances):
        groups[index // step].update(people)
        chapters_of.update(people.keys())
    people_shown = [who for who, _ in chapters_of.most_common() if who in campaign.cast]
    if not people_shown:
        return wrapped("No one appears yet. Name someone of the cast in the text, or play a move.", width)
    top = max(times for group in groups for times in group.values())
    every = -(-(len(str(count)) + 1) // cell)
    scale = "".join(str(index * step + 1).ljust(every * cell) for index in range(0, len(groups), every))
    rows: list[StyledRow] = [
        [
            ("Who appears where", "title"),
            (f"  in the text or a roll: {SHADES[0]} never, {SHADES[1:]} often", "quiet"),
        ],
        [*fit([("Chapter", "quiet")], _LABEL), ("  in  " + scale, "quiet")],
    ]
    for who in people_shown:
        marks: list[Styled] = [
            ((shade(group[who], top) * max(1, cell - 1)).ljust(cell), "accent" if group[who] else "faint")
            for group in groups
        ]
        rows.append([*fit([(campaign.name_of(who), "")], _LABEL), (f"{chapters_of[who]:>4}  ", ""), *marks])
    return rows


def dice_page(survey: Survey, width: int) -> list[StyledRow]:
    if not survey.faces:
        return wrapped("No dice have been rolled yet. Play a move, or type /2d6 on an empty line.", width)
    rows: list[StyledRow] = [[("How often each number fell. │ marks what fair dice would give.", "quiet")]]
    for pool, sums in sorted(survey.sums.items(), key=lambda each: -each[1].total())[:1]:
        if sum(pool) <= 200:
            name = "+".join(f"{times}d{sides}" for sides, times in Counter(pool).items())
            rows += [
                [],
                _heading(name, sums, "roll", sum(sides + 1 for sides in pool) / 2, " before modifiers"),
            ]
            rows += _falls(sums, sum_odds(pool), width)
    for sides, faces in sorted(survey.faces.items(), key=lambda each: -each[1].total()):
        score = luck(sides, faces)
        verdict = (
            " · within chance" if abs(score) < _UNLIKELY else f" · running {'high' if score > 0 else 'low'}"
        )
        rows += [[], _heading(f"d{sides}", faces, "throw", (sides + 1) / 2, verdict)]
        rows += _falls(faces, sum_odds([sides]), width) if sides <= 1000 else []
    return rows


def _heading(name: str, falls: Counter[int], noun: str, fair: float, more: str) -> StyledRow:
    figures = f"  {counted(falls.total(), noun)} · mean {mean(falls):.2f}, expected {fair:.2f}{more}"
    return [(name, "title"), (figures, "")]


def _falls(falls: Counter[int], odds: Mapping[int, Fraction], width: int) -> list[StyledRow]:
    numbers = sorted(odds)
    step = 1 if len(numbers) <= _MOST_BARS else -(-len(numbers) // 10)
    bins = [numbers[start : start + step] for start in range(0, len(numbers), step)]
    seen = [sum(falls[number] for number in each) for each in bins]
    expected = [float(sum(odds[number] for number in each)) * falls.total() for each in bins]
    top = max(*seen, *expected)
    return [
        [
            ((f"{each[0]}–{each[-1]}" if step > 1 else str(each[0])).rjust(8) + " ", "quiet"),
            *lying_bar(times, top, max(4, min(60, width - 30)), fair),
            (f"{times:>7,}", ""),
            (f"  vs {fair:,.1f}", "quiet"),
        ]
        for each, times, fair in zip(bins, seen, expected, strict=True)
    ]
