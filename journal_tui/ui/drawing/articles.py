"""A page of a rulebook, as rows."""

from journal_tui.formats.datasworn.lore import Article
from journal_tui.ui.drawing.rows import StyledRow, wrapped


def article_rows(article: Article, width: int, with_credit: bool = True) -> list[StyledRow]:
    facts = " · ".join(f"{label}: {value}" for label, value in article.facts.items())
    rows = wrapped(facts, width, "accent") if facts else []
    for paragraph in article.text.split("\n\n"):
        heading = paragraph.startswith("## ")
        rows += [[]] if rows and not paragraph.startswith("- ") else []
        for line in paragraph.removeprefix("## ").split("\n"):
            text = f"• {line[2:]}" if line.startswith("- ") else line
            rows += wrapped(text, width, "title" if heading else "", indent=2 if text[:1] in "•●○" else 0)
    return [*rows, [], *wrapped(article.credit, width, "quiet")] if with_credit else rows
