"""Filling in the forms for a campaign's own rules, without the app."""

from journal_tui.journal.folding import Spot
from journal_tui.journal.own_rules import drafting, keeping
from journal_tui.journal.play.sheets import player_characters, state_at


def table_of(campaign):
    campaign.refresh()
    return state_at(campaign, Spot(campaign.chapter().id))


def own(campaign, key):
    return next(each for each in keeping.additions(campaign) if each.id == key)


def draft(campaign, section, old=None):
    table = table_of(campaign)
    actor = next(iter(player_characters(campaign)), None)
    return drafting.RuleDraft(campaign, section, table, actor, old and own(campaign, old))


def save(campaign, section, name, answers=(), old=None):
    return draft(campaign, section, old).save({"name": name, **dict(answers)})


def preview(campaign, section, answers):
    form = draft(campaign, section)
    return form.preview({field.key: field.value for field in form.inputs(answers)})


def remove(campaign, key):
    drafting.remove(campaign, table_of(campaign), own(campaign, key))
