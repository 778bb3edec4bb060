"""A page of the cast as the reference: what is known of them, above their notes."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast import pages
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.features.cast.cast_page import page_lines, show_page
from journal_tui.ui.features.cast.page_edits import living, standing
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class PageSubject(Subject):
    kind = "page"
    text_title = "Notes"
    placeholder = "Notes go here."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self.text = _writing(desk.campaign, key, "notes")

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        for person in living(desk.campaign):
            also = ", ".join([*person.aliases, *person.tags])
            yield Listing(person.uid, person.name, f"page, {standing(person)}", also)

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key in desk.campaign.cast and not desk.campaign.cast[key].shelf

    @property
    def title(self) -> str:
        person = self.desk.campaign.cast[self.key]
        return f"{person.name} · {standing(person)}"

    def lines(self, width: int) -> list[SubjectLine]:
        desk, who = self.desk, self.key
        filled = page_lines(desk, who, width, brief=True)
        return [
            *(SubjectLine(item.row, partial(item.value, desk, who)) for item in filled),
            SubjectLine([("The whole page…", "quiet")], partial(show_page, desk, who), "open"),
        ]


class SecretsSubject(Subject):
    """They show only when asked for on the page."""

    kind = "secrets"
    remembered = False
    placeholder = "Secrets go here. They show only when opened, and in search."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self.text = _writing(desk.campaign, key, "secrets")

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return PageSubject.exists(desk, key)

    @property
    def title(self) -> str:
        return f"{self.desk.campaign.name_of(self.key)} · secrets"


def _writing(campaign: Campaign, who: str, field: pages.Writing) -> FieldText:
    return FieldText(
        campaign,
        lambda: f"{campaign.name_of(who)} · {field}",
        lambda: getattr(campaign.cast.get(who), field, None),
        partial(pages.write, campaign, who, field),
    )
