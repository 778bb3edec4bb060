"""Every kind of subject, in the order in which they are offered."""

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.reference.authors_note import AuthorsNoteSubject
from journal_tui.ui.features.reference.chapters import ChapterSubject
from journal_tui.ui.features.reference.pages import PageSubject, SecretsSubject
from journal_tui.ui.features.reference.plans import PlanSubject
from journal_tui.ui.features.reference.rulebook import RulebookSubject
from journal_tui.ui.features.reference.rules import RulesSubject
from journal_tui.ui.features.reference.sheets import SheetSubject
from journal_tui.ui.features.reference.tables import TableSubject
from journal_tui.ui.panes.subject import Subject

_ALL: tuple[type[Subject], ...] = (
    PageSubject,
    ChapterSubject,
    PlanSubject,
    SheetSubject,
    RulesSubject,
    TableSubject,
    RulebookSubject,
    SecretsSubject,
    AuthorsNoteSubject,
)
KINDS = {each.kind: each for each in _ALL}


def subject_at(desk: Desk, kind: str, key: str) -> Subject | None:
    return KINDS[kind](desk, key) if kind in KINDS and KINDS[kind].exists(desk, key) else None
