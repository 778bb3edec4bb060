"""A page as the reference: its fields and what links to it, above its text."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal.fields import type_into
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.pages import Page
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.desk.page_text import PageText
from journal_tui.ui.features.cast.page_edits import standing
from journal_tui.ui.features.notebook.backlinks import LinkedFrom, as_lines
from journal_tui.ui.features.notebook.details import heading, show_details, tags_field
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class PageSubject(Subject):
    kind = "page"
    text_title = "Text"
    placeholder = "Write here. [[ links to a page, a person or a chapter."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self.text = PageText(desk.campaign, key)
        self._seen, self._seen_at = pages.require(desk.campaign, key), desk.campaign.row.version
        self._linked_from = LinkedFrom(self, "page")

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        found = pages.every_page(desk.campaign)
        for page in sorted(found, key=lambda page: (page.person is None, page.title.casefold())):
            person = page.person
            also = ", ".join([*(person.aliases if person else ()), *page.tags])
            yield Listing(page.key, page.title, f"page, {standing(person)}" if person else "page", also)

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return pages.page_at(desk.campaign, key) is not None

    @property
    def title(self) -> str:
        return heading(self._page)

    @property
    def _page(self) -> Page:
        """As last seen, if it has been deleted."""
        campaign = self.desk.campaign
        if self._seen_at != campaign.row.version:
            self._seen, self._seen_at = pages.page_at(campaign, self.key) or self._seen, campaign.row.version
        return self._seen

    def lines(self, width: int) -> list[SubjectLine]:
        desk, key, page = self.desk, self.key, self._page
        fields = [tags_field(page)]
        if page.person:
            from journal_tui.ui.features.cast import cast_page

            fields[:0] = cast_page.fields(desk, key)
        more = "All fields, and more…" if page.person else "Tags, rename, revisions, trash…"
        return [
            *as_lines(self, fields, width),
            *self._linked_from.lines(width),
            SubjectLine([(more, "quiet")], partial(show_details, desk, key), "open"),
        ]


class SecretsSubject(Subject):
    """They show only when asked for on the page."""

    kind = "secrets"
    remembered = False
    placeholder = "Secrets go here. They show only when opened, and in search."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        campaign = desk.campaign
        self.text = FieldText(
            campaign,
            lambda: self.title,
            lambda: campaign.cast[key].secrets if key in campaign.cast else None,
            partial(type_into, campaign, campaign.cast[key], "secrets"),
        )

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key in desk.campaign.cast and not desk.campaign.cast[key].shelf

    @property
    def title(self) -> str:
        return f"{self.desk.campaign.name_of(self.key)} · secrets"
