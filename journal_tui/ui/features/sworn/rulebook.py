"""Finding and reading the assets, NPCs, places and rarities of a game's file."""

from journal_tui.errors import Refusal
from journal_tui.formats.datasworn.lore import Article
from journal_tui.journal.sworn.library import ADD_AGAIN, SwornExtras, copy_to_cast
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.articles import article_rows
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_BESIDE, _KEEP = "tab", "ctrl+n"
_KEYS = {_BESIDE: "beside the text", _KEEP: "add to the cast"}


async def browse(desk: Desk, known: str = "") -> None:
    if known:
        await _read_card(desk, known)
        return
    articles = SwornExtras(desk.campaign).articles
    if not articles:
        raise Refusal(f"This campaign's rules have no such pages. {ADD_AGAIN}")
    picker = Picker(
        "The rulebook's pages",
        [ListItem(key, article.name, article.group) for key, article in articles.items()],
        search="A name, or a kind such as beasts or path",
        enter="read",
        keys=_KEYS,
        preview=lambda key, width: article_rows(articles[key], width),
        preview_rows=10,
        placement="full",
    )
    while (picked := await desk.show(picker)) and picked.value:
        key = await _read(desk, articles[picked.value]) if picked.key == "enter" else picked.key
        if key:
            await _act(desk, key, picked.value, articles[picked.value])
            return


async def _read_card(desk: Desk, action: str) -> None:
    """With the current character's abilities marked."""
    article = SwornExtras(desk.campaign).card(desk.state(), desk.actor, action)
    if key := await _read(desk, article):
        await _act(desk, key, action, article)


async def _read(desk: Desk, article: Article) -> str | None:
    title = f"{article.name} · {article.group}"
    return await desk.show(Pager(title, lambda width: article_rows(article, width), keys=_KEYS))


async def _act(desk: Desk, key: str, known: str, article: Article) -> None:
    if key == _BESIDE:
        await desk.shell.perform("choose_reference", "rulebook", known, True)
    else:
        copy_to_cast(desk.campaign, desk.spot(), article)
        desk.reload()
        desk.say(f"{article.name} is in the cast, with that text as their page.")
