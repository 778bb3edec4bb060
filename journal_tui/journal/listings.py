"""A campaign as plain data. `--json` prints these and the Python API returns them, so their keys stay."""

from typing import Any

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import pages as notebook
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.notebook.pages import Page
from journal_tui.prose.text import name_key

Listed = dict[str, Any]


def outline(campaign: Campaign) -> list[Listed]:
    from journal_tui.journal.history.scenes import scenes_of

    chapters, part = [], None
    with campaign.store.reading():
        campaign.refresh()
        for chapter in map(campaign.chapter, campaign.tree.line()):
            part = chapter.part or part
            scenes = [
                {"title": each.title, "summary": each.summary, "words": each.words}
                for each in scenes_of(campaign, chapter.id)
            ]
            facts = {"id": chapter.id, "title": chapter.title, "part": part, "synopsis": chapter.synopsis}
            chapters.append(facts | {"words": chapter.words, "scenes": scenes})
    return chapters


def timeline(campaign: Campaign, chapter: int | None = None) -> list[Listed]:
    from journal_tui.journal.history.timeline import Timeline

    with campaign.store.reading():
        campaign.refresh()
        line = Timeline(campaign, chapter)
        for _ in line.read():
            pass
    return [
        {
            "time": each.when and each.when.words(line.calendar),
            "chapter": each.chapter.id,
            "name": each.name,
            "people": list(map(campaign.name_of, each.people)),
        }
        for each in line.happenings
    ]


def pages(campaign: Campaign, tag: str | None = None) -> list[Listed]:
    found = sorted(notebook.every_page(campaign), key=lambda each: name_key(each.title))
    if tag is not None:
        found = [each for each in found if name_key(tag.removeprefix("#")) in map(name_key, each.tags)]
    return list(map(_heading, found))


def page(campaign: Campaign, title: str) -> Listed:
    """By its title, or by whatever else a link to it may say."""
    links = Links(campaign)
    if not (found := notebook.titled(campaign, title)):
        target = links.resolve(title)
        if target is None or target.kind != "page":
            raise notebook.missing(campaign, title)
        found = notebook.require(campaign, target.key)
    sources = {each.source.key: each.source.title for each in links.to("page", found.key)}
    return _heading(found) | {"text": notebook.text_in(campaign, found.row), "backlinks": [*sources.values()]}


def _heading(found: Page) -> Listed:
    kind = found.person.kind if found.person else "page"
    return {"title": found.title, "kind": kind, "tags": [*found.tags], "words": found.words}
