"""Settling a setting's truths. Each becomes a page."""

from journal_tui.dice.notation import parse
from journal_tui.dice.rolling import finish, roll
from journal_tui.formats.datasworn.lore import Truth, TruthOption
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import pages

TAG = "truth"
_QUEST = "Quest starter: "


def page_of(campaign: Campaign, truth: Truth) -> pages.Page | None:
    page = pages.titled(campaign, truth.name)
    return page if page and TAG in page.tags else None


def rolled(truth: Truth) -> TruthOption:
    """Where the file gives no faces, each option is as likely as the next."""
    face = _total("d100")
    fitting = (each for each in truth.options if each.faces and each.faces[0] <= face <= each.faces[1])
    return next(fitting, None) or truth.options[_total(f"d{len(truth.options)}") - 1]


def _total(dice: str) -> int:
    return finish(roll(parse(dice).term)).total


def settle(campaign: Campaign, truth: Truth, option: TruthOption) -> pages.Page:
    """An option's own tables are rolled. A page that has the truth's name already is added to."""
    details = [table.text_at(_total(table.expression())) for table in option.details]
    parts = [option.summary and f"**{option.summary}**", option.text, *details]
    parts.append(option.quest and _QUEST + option.quest)
    with campaign.edit(f"settling the truth “{truth.name}”"):
        page = pages.titled(campaign, truth.name) or pages.add(campaign, truth.name)
        pages.set_tags(campaign, page, [*page.tags, TAG])
        pages.extend(campaign, page.key, "\n\n".join(filter(None, parts)))
    return page


def quest_starters(campaign: Campaign) -> list[str]:
    texts = (pages.text_in(campaign, page.row) for page in pages.every_page(campaign) if TAG in page.tags)
    return [
        line.removeprefix(_QUEST) for text in texts for line in text.split("\n") if line.startswith(_QUEST)
    ]
