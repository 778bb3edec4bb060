"""A small freeform campaign with a cast."""

from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import Move
from journal_tui.story.records import Request


def end_of(campaign):
    return Spot(campaign.chapter().id)


def add(campaign, name, kind="npc", notes="", **fields):
    with campaign.edit(f"adding {name}"):
        who = sheets.add_person(campaign, end_of(campaign), name, kind, **fields).uid
        pages.extend(campaign, who, notes)
    return who


def page(campaign, title, text="", tags=()):
    key = pages.add(campaign, title, tags).key
    if text:
        pages.write(campaign, key, text)
    return key


def notes_on(campaign, name):
    return pages.text_of(campaign, pages.titled(campaign, name).key)


def play(campaign, action, actor=None, other=None, **settings):
    move = Move.start(campaign, end_of(campaign), Request(action, actor, other, settings))
    assert move.finished, move.play.question
    move.save()
    return move.cards[-1]


def prose(campaign):
    return [entry.body for entry in campaign.read.entries(campaign.chapter().id) if entry.kind == "prose"]
