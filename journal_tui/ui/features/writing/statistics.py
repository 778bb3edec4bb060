"""The statistics screen, and goals."""

from journal_tui.errors import Refusal
from journal_tui.journal.writing.goals import GOALS
from journal_tui.journal.writing.statistics import Survey
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, bar, row_width
from journal_tui.ui.features.writing import statistics_pages as pages
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.slicing import between_keys

_TABS = ("Words", "Chapters", "Cast", "Dice")
_SLICE = 0.02
_GOALS = {"daily": "Words a day", "campaign": "Words in the whole campaign"}


class Statistics(Pager):
    def __init__(self, desk: Desk, survey: Survey) -> None:
        super().__init__("Statistics", self._lay_out_page, keys={"g": "goals"}, placement="full")
        self._desk, self._survey = desk, survey
        self._tab = self._height = 0

    def forget(self) -> None:
        self._rows = {}

    def show_progress(self) -> None:
        if _TABS[self._tab] in ("Cast", "Dice"):
            self.forget()
            self.redraw()

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "page"), *super().hints()]

    def draw(self, width: int, height: int) -> list[StyledRow]:
        if height != self._height and self._tab == 0:
            self.forget()
        self._height = height
        return [self._tab_row(), [], *super().draw(width, max(1, height - 2))]

    def key(self, key: str, character: str | None) -> bool:
        steps = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if key in steps:
            self._turn_to((self._tab + steps[key]) % len(_TABS))
        elif key in map(str, range(1, len(_TABS) + 1)):
            self._turn_to(int(key) - 1)
        else:
            return super().key(key, character)
        return True

    def click(self, x: int, y: int) -> None:
        if y == 0:
            tabs = self._tab_row()
            self._turn_to(max(tab for tab in range(len(_TABS)) if row_width(tabs[:tab]) <= x))

    def _turn_to(self, tab: int) -> None:
        self._tab, self._top = tab, 0
        self.forget()

    def _tab_row(self) -> StyledRow:
        return [
            (f"[{name}] ", "title selected") if tab == self._tab else (f" {name}  ", "quiet")
            for tab, name in enumerate(_TABS)
        ]

    def _lay_out_page(self, width: int) -> list[StyledRow]:
        campaign, survey, here = self._desk.campaign, self._survey, self._desk.chapter.id
        if self._tab == 0:
            goals = campaign.settings.get(GOALS, {})
            return pages.words_page(campaign, survey, here, goals, width, self._height - 2)
        if self._tab == 1:
            return pages.chapters_page(campaign, survey, here, width)
        if not survey.done:
            return [[("Reading the chapters ", ""), *bar(len(survey.appearances), len(survey.chapters), 30)]]
        return pages.cast_page(campaign, survey, width) if self._tab == 2 else pages.dice_page(survey, width)


async def show_statistics(desk: Desk) -> None:
    survey = Survey(desk.campaign, desk.chapter.id)
    screen = Statistics(desk, survey)

    async def gather() -> None:
        await between_keys(survey.gather(), screen.show_progress, _SLICE)
        screen.show_progress()

    with desk.shell.meanwhile(gather):
        while await desk.show(screen):
            await set_goals(desk)
            screen.forget()


async def set_goals(desk: Desk) -> None:
    goals = desk.campaign.settings.get(GOALS, {})
    fields = [
        Field(key=key, label=label, kind="number", value=str(goals.get(key) or ""), hint="Empty for no goal.")
        for key, label in _GOALS.items()
    ]
    form = Form("Goals", fields, lambda form: {key: _words(form[key]) for key in _GOALS}, enter="save")
    if (wanted := await desk.show(form)) is not None:
        with desk.campaign.edit("setting the goals"):
            desk.campaign.set_setting(GOALS, wanted)


def _words(text: str) -> int:
    digits = text.replace(",", "").replace(" ", "") or "0"
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(f"“{text}” is not a number of words.")
    return int(digits)
