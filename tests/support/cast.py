"""A small freeform campaign with a cast."""

from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import Move
from journal_tui.story.records import Request


def end_of(campaign):
    return Spot(campaign.chapter().id)


def add(campaign, name, kind="npc", **page):
    return sheets.add_person(campaign, end_of(campaign), name, kind, **page).uid


def play(campaign, action, actor=None, other=None, **settings):
    move = Move.start(campaign, end_of(campaign), Request(action, actor, other, settings))
    assert move.finished, move.play.question
    move.save()
    return move.cards[-1]


def prose(campaign):
    return [entry.body for entry in campaign.read.entries(campaign.chapter().id) if entry.kind == "prose"]
