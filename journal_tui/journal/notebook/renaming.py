"""Renaming a page, with every place where its name is written."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.names import distinct
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.notebook.pages import Page
from journal_tui.journal.notebook.recognising import (
    NameParts,
    is_part_of_another_name,
    is_word_edge,
    name_parts,
    opens_a_sentence,
)
from journal_tui.journal.notebook.relinking import keeping_links
from journal_tui.journal.notebook.writings import Writing, every_writing, rewrite
from journal_tui.prose.finding import alike, look
from journal_tui.prose.links import OPENING, WikiLink, find_links, linkable
from journal_tui.prose.phrases import capital
from journal_tui.prose.splices import Splice

_ARTICLES = ("the", "a", "an")


class Mention(NamedTuple):
    writing: Writing
    start: int
    end: int
    becomes: str
    doubt: str = ""
    """Why it may mean someone or something else."""

    @property
    def text(self) -> str:
        return self.writing.text[self.start : self.end]


def mentions(campaign: Campaign, page: Page, title: str) -> list[Mention]:
    """The whole name in any letter case; and of a character, each part of it that is to change."""
    return list(_Finder(campaign, page, title).find())


def rename(
    campaign: Campaign, key: str, title: str, chosen: Sequence[Mention], keep_alias: bool = False
) -> None:
    """Cards and links follow by themselves; of the words, only the chosen places change. It is one undo."""
    with (
        campaign.edit(f"renaming {pages.require(campaign, key).title}") as edit,
        keeping_links(campaign, key),
    ):
        page, title = pages.require(campaign, key), pages.free_title(campaign, title, key)
        if page.row is not None:
            edit.update(campaign.chapter(page.row), title=title)
        if person := page.person:
            aliases = [*person.aliases, person.name] if keep_alias else person.aliases
            edit.update(person, name=title, aliases=distinct(aliases, but=title))
        rewrite(campaign, [(each.writing, Splice(each.start, each.end, each.becomes)) for each in chosen])


class _Finder:
    def __init__(self, campaign: Campaign, page: Page, title: str) -> None:
        self._campaign, self._page, self._title = campaign, page, title
        self._links, self._writings = Links(campaign), list(every_writing(campaign))
        self._others = [person for person in campaign.live_cast if person.uid != page.key]
        self._old = old = name_parts(page.title, page.person.kind) if page.person else NameParts()
        new = name_parts(title, page.person.kind) if page.person else NameParts()
        becomes = {old.rank: new.rank, old.last: new.last or title, old.first: new.first or title}
        self._parts = {look(part): to for part, to in becomes.items() if part and to and part != to}
        self._parts |= {part.upper(): to.upper() for part, to in self._parts.items()}

    def find(self) -> Iterator[Mention]:
        whole = f"(?P<whole>(?i:{_however_spaced(self._page.title)}))"
        sought = re.compile("|".join([whole, *map(alike, sorted(self._parts, key=len, reverse=True))]))
        for writing in self._writings:
            if writing.field == "title" and writing.row.uid == self._page.key:
                continue
            text = writing.text
            found = [
                each for each in sought.finditer(text) if all(is_word_edge(text, at) for at in each.span())
            ]
            links = list(find_links(text)) if found and OPENING in text else []
            taken = [each.span() for each in self._longer_names.finditer(text)] if found else []
            for each in found:
                start, end = each.span()
                if not any(low <= start and end <= high and high - low > end - start for low, high in taken):
                    link = next((link for link in links if link.start < start < link.end), None)
                    if (mention := self._judge(writing, each, link)) and mention.becomes != mention.text:
                        yield mention

    def _judge(self, writing: Writing, found: re.Match[str], link: WikiLink | None) -> Mention | None:
        becomes = self._spelled_like(found[0]) if found["whole"] else self._parts.get(look(found[0]))
        if becomes is None:
            return None
        if "’" in found[0]:
            becomes = becomes.replace("'", "’")
        mention = Mention(writing, *found.span(), becomes)
        leads_to = self._links.resolve(link.target) if link else None
        if link and leads_to and "|" not in writing.text[link.start : found.start()]:
            if link.words or leads_to.key != self._page.key:
                return None  # it follows by itself
            return mention._replace(becomes=linkable(becomes))
        if leads_to and leads_to.key == self._page.key:
            return mention
        return mention._replace(doubt=self._doubt(writing.text, found))

    def _doubt(self, text: str, found: re.Match[str]) -> str:
        name, words = look(self._page.title), look(" ".join(found[0].split()))
        if found["whole"]:
            usual = [name, capital(name), name.upper(), _small(name)]
            if words not in usual or (self._page.person is None and " " not in name):
                return "It may be only the ordinary words."
            if " " in name:
                return ""
        elif words.casefold() == look(self._old.rank).casefold():
            return "It is only a form of address."
        if is_part_of_another_name(text, *found.span()):
            return "It may be part of another name."
        if bearer := self._bearers.get(words.casefold()):
            return f"It may mean {bearer}."
        if (
            words == look(self._old.last)
            and self._surname_is_a_word
            and opens_a_sentence(text, found.start())
        ):
            return "It may be only the ordinary word."
        return ""

    def _spelled_like(self, written: str) -> str:
        name, title = look(self._page.title), self._title
        if written.isupper() and not name.isupper():
            title = title.upper()
        elif look(written)[0] != name[0]:
            title = capital(title) if written[0].isupper() else _small(title)
        gaps, words = re.findall(r"\s+", written), title.split(" ")
        if len(words) != len(gaps) + 1:
            return title
        return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))

    @cached_property
    def _longer_names(self) -> re.Pattern[str]:
        """The other names in the cast that hold a word of this one. What stands inside them is theirs."""
        own = set(look(self._page.title).casefold().split())
        names = [name for person in self._others for name in (person.name, *person.aliases)]
        sharing = sorted(
            (name for name in names if own & set(look(name).casefold().split())), key=len, reverse=True
        )
        spellings = (
            _however_spaced(each) for name in sharing for each in (name, capital(name), name.upper())
        )
        return re.compile("|".join(spellings) or "(?!)")

    @cached_property
    def _bearers(self) -> dict[str, str]:
        return {
            look(name).casefold(): person.name
            for person in self._others
            for name in (*name_parts(person.name, person.kind), person.name, *person.aliases)
        }

    @cached_property
    def _surname_is_a_word(self) -> bool:
        word = re.compile(rf"\b{re.escape(self._old.last.lower())}\b")
        return any(word.search(writing.text) for writing in self._writings)


def _however_spaced(name: str) -> str:
    """A line may end inside it."""
    words = map(alike, look(name).split())
    return r"(?:[^\S\n]+|[^\S\n]*\n[^\S\n]*)".join(words)


def _small(name: str) -> str:
    """As it stands inside a sentence: “the Miller”."""
    first, space, rest = name.partition(" ")
    return f"{first.lower()} {rest}" if space and first.casefold() in _ARTICLES else name
