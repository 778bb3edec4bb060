"""Who is writing in this copy of a campaign."""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.names import read_name
from journal_tui.prose.phrases import listed
from journal_tui.story.rows import WRITER


def set_writer(campaign: Campaign, name: str) -> None:
    """Devices with the same name are one writer's, and share an open move and a daily count."""
    name = read_name(name, "A writer")
    with campaign.edit() as edit:
        for card in campaign.read.entries_of_kind("open"):
            edit.update(card, writer=name)
        campaign.set_setting(WRITER, name)


def senders(campaign: Campaign, writers: list[str]) -> str:
    """As this writer is told of them, who needn't hear their own name."""
    return listed(writer for writer in writers if writer != campaign.writer) or "another device"
