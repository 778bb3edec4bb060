"""`moves`, `play`, `undo` and `redo`."""

import click

from journal_tui.cli import completion
from journal_tui.cli.common import (
    WAITING,
    Session,
    as_option,
    campaign_argument,
    chapter_option,
    dice_option,
    echo,
    echo_columns,
    pass_session,
    set_option,
    with_option,
)
from journal_tui.cli.showing import echo_record
from journal_tui.journal import undoing
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import scripted
from journal_tui.journal.play.sheets import live_spot, player_characters, state_at
from journal_tui.prose.phrases import percent
from journal_tui.rules.interface.arguments import as_settings, read_pairs
from journal_tui.rules.interface.play import Play, read_faces
from journal_tui.rules.interface.questions import Choose, Dice, Who
from journal_tui.rules.interface.views import Offer
from journal_tui.story.records import mention


@click.command()
@campaign_argument
@as_option
@with_option
@chapter_option
@pass_session
def moves(session: Session, name: str, actor: str | None, other: str | None, chapter: str | None) -> None:
    """Show what can be played now, with modifiers and exact odds.

    \b
    Example:
      journal-tui moves Bell --as Tess --with Morgan
    """
    campaign = session.campaign(name)
    spot = live_spot(campaign, Spot(campaign.chapter(chapter).id))
    state = state_at(campaign, spot)
    who = state.require(actor) if actor else scripted.default_actor(campaign, state, spot.chapter)
    everyone: list[str | None] = [who] if who else [*player_characters(campaign)]
    short = campaign.referee.short_name
    for each in everyone or [None]:
        if each:
            echo(state.name(each))
        offers = campaign.referee.offers(state, each, state.require(other) if other else None)
        echo_columns(
            [state.fill(cell) for cell in _offer_row(offer, short(offer.action))] for offer in offers
        )


def _offer_row(offer: Offer, name: str) -> list[str]:
    standing = "" if offer.standing in ("plain", "more") else offer.standing
    flags = [f"--set {key}={value}" for key, value in offer.settings.items() if len(offer.settings) < 3]
    flags += [f"--with {mention(offer.other)}"] if offer.other else []
    odds = ", ".join(f"{result} {percent(chance)} ({chance})" for result, chance in offer.odds)
    if offer.chance is not None and len(offer.odds) > 2:
        odds = f"{percent(offer.chance)}: {odds}"
    note = f"can't be played: {offer.blocked}" if offer.blocked else odds or offer.summary
    return [standing, " ".join([name, *flags]), offer.title, offer.modifier, note]


@click.command()
@campaign_argument
@click.argument("action", required=False, shell_complete=completion.actions)
@as_option
@with_option
@chapter_option
@dice_option
@click.option("--choose", metavar="ID", multiple=True, help="An option to take. May be repeated.")
@click.option(
    "--who",
    metavar="NAME",
    shell_complete=completion.people,
    multiple=True,
    help="The answer to a “who?”. May be repeated.",
)
@set_option
@click.option("--override", is_flag=True, help="Play it even though the rules say not now. The log shows it.")
@pass_session
def play(
    session: Session,
    name: str,
    action: str | None,
    actor: str | None,
    other: str | None,
    chapter: str | None,
    dice: tuple[str, ...],
    choose: tuple[str, ...],
    who: tuple[str, ...],
    settings: tuple[str, ...],
    override: bool,
) -> int:
    """Play a move, or go on with the open one. Exits with 3 while it waits for an answer.

    \b
    Examples:
      journal-tui play Bell encounter --as Tess --with Morgan --dice 4,5
      journal-tui play Bell --choose persuade
    """
    campaign = session.campaign(name)
    script = scripted.Script(
        action,
        actor,
        other,
        None if chapter is None else campaign.chapter(chapter).id,
        read_faces(",".join(dice)),
        list(choose),
        list(who),
        as_settings(read_pairs(settings)),
        override,
    )
    played = scripted.play(campaign, script)
    discreet = campaign.referee.game.hides_secrets(state_at(campaign, Spot(campaign.chapter().id)))
    for card in played.cards:
        echo_record(card.record.without_secrets() if discreet else card.record, campaign.name_of)
    if played.waiting is None:
        if not played.cards:
            echo("No computer player has anything to do.")
        return 0
    _echo_question(played.waiting)
    return WAITING


def _echo_question(play: Play) -> None:
    question, fill = play.question, play.scene.fill
    assert question is not None
    echo_record(play.snapshot(), play.scene.name)
    echo(fill(question.prompt))
    match question:
        case Choose():
            echo_columns(
                (
                    f"  --choose {option.id}",
                    fill(option.label),
                    fill(f"(can't: {option.blocked})" if option.blocked else option.detail),
                )
                for option in question.options
            )
        case Who():
            names = [*map(play.scene.name, question.candidates), *(["someone new"] if question.new else [])]
            echo(f"  --who NAME: {', '.join(names)}")
        case Dice():
            echo(f"  --dice FACES: {' '.join(question.names)}")
        case _:
            for note in question.notes:
                echo(f"  {fill(note)}")
            echo(f"  --set {question.id}=VALUE")


@click.command()
@campaign_argument
@pass_session
def undo(session: Session, name: str) -> None:
    """Undo the last move or edit. It never removes words.

    \b
    Example:
      journal-tui undo Bell
    """
    echo(undoing.undo(session.campaign(name)).message)


@click.command()
@campaign_argument
@pass_session
def redo(session: Session, name: str) -> None:
    """Redo what was last undone.

    \b
    Example:
      journal-tui redo Bell
    """
    echo(undoing.redo(session.campaign(name)).message)
