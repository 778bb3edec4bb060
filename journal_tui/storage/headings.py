"""What the outline searches, read without building a row for each chapter."""

from journal_tui.storage.reader import Reader


def searchable(reader: Reader) -> list[tuple[int, str, str, int]]:
    """Each live chapter's id, its title with its status and synopsis, its points of view, and its words."""
    return reader.store.rows(
        "SELECT id, title || ' ' || status || ' ' || synopsis, pov, words"
        " FROM chapter WHERE campaign = ? AND shelf = 0",
        (reader.campaign,),
    )
