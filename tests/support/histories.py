"""Campaigns of every rule system, random play in them, and what they hold, read without any cache."""

from contextlib import suppress

from journal_tui.errors import Refusal
from journal_tui.journal import forks, samples
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import Move, next_automatic
from journal_tui.paths import bundled
from journal_tui.rules.interface.play import roll
from journal_tui.rules.interface.questions import Choose, Dice, Number, Who
from journal_tui.story.records import Request
from journal_tui.story.world import World
from tests.support import datasworn

SAMPLES = ("boarbristle", "boogie-knights", "arcane-academy")
GAMES = (*SAMPLES, "action-roll", "freeform")


def begin(journal, game):
    if game in SAMPLES:
        return samples.add(journal, bundled("data") / "samples" / f"{game}.toml")
    campaign = journal.create("Marsh", datasworn.pack() if game == "action-roll" else game)
    for name in ("Wren", "Eel"):
        sheets.add_person(campaign, Spot(campaign.chapter().id), name)
    return campaign


def any_answer(question, chance):
    if question.optional and not isinstance(question, Dice) and chance.random() < 0.5:
        return None
    match question:
        case Dice():
            return roll(question, chance)
        case Choose():
            return chance.choice(question.open_options)
        case Who():
            return chance.choice(question.candidates) if question.candidates else "Stranger"
        case Number():
            return question.default if question.default is not None else question.low or 1
    return question.default or "2"


def play_something(campaign, spot, chance):
    """One finished move, if the one picked can be played."""
    table = sheets.state_at(campaign, sheets.live_spot(campaign, spot))
    actor = campaign.referee.game.whose_turn(table) or chance.choice(sheets.player_characters(campaign))
    offers = [offer for offer in campaign.referee.offers(table, actor) if not offer.blocked]
    offer = chance.choice([offer for offer in offers if offer.standing != "more"] or offers)
    with suppress(Refusal):
        request = Request(
            offer.action, actor, offer.other, offer.settings, nonce=f"{chance.getrandbits(32):x}"
        )
        move = next_automatic(campaign, spot.chapter) or Move.start(campaign, spot, request)
        while move.play.question is not None:
            move.play.answer(any_answer(move.play.question, chance))
        move.save()


def cards(campaign, chapter=None):
    chapters = [chapter] if chapter else [each for each, _ in campaign.tree.walk()]
    return [entry for each in chapters for entry in campaign.read.entries(each) if entry.kind == "record"]


def folded_from_nothing(campaign, chapter):
    """The sheets at a chapter's end, by the stored rows alone."""
    world = World({person.uid: person.sheet for person in campaign.read.people()})
    tree = type(campaign.tree)(campaign.read.links())
    way = [*reversed(list(tree.sources(chapter))), chapter]
    for each, following in zip(way, [*way[1:], None], strict=True):
        fork = following and tree.fork_from_source(following)
        left_out = (
            {mark.name for mark in forks.left_out(campaign.read, campaign.chapter(fork), each)}
            if fork
            else ()
        )
        for entry in cards(campaign, each):
            if entry.uid not in left_out:
                world.apply(entry.record)
    return world.entities


def told(campaign, chapter):
    """A chapter's paragraphs and records, in order."""
    return [
        part
        for entry in campaign.read.entries(chapter)
        for part in (filter(None, entry.body.split("\n")) if entry.kind == "prose" else [entry.body])
    ]


def everything(campaign):
    """All that a writer can see of the story."""
    shape = [(campaign.chapter(chapter), depth) for chapter, depth in campaign.tree.walk()]
    cast = [person.name for person in campaign.cast.values() if not person.shelf]
    return cast, [
        (
            row.id,
            depth,
            row.title,
            row.pov,
            row.synopsis,
            row.as_of,
            row.part,
            row.words,
            told(campaign, row.id),
        )
        for row, depth in shape
    ]
