"""`list`, `new` and `language`."""

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, echo, echo_columns, pass_session
from journal_tui.journal.language import language_of, own_language, set_language
from journal_tui.journal.writing.dictionaries import Installed
from journal_tui.prose.languages import language_name, read_language
from journal_tui.prose.phrases import counted, listed


@click.command("list")
@pass_session
def list_(session: Session) -> None:
    """List the campaigns, with their rules, chapters and words.

    \b
    Example:
      journal-tui list
    """
    summaries = session.journal.summaries()
    echo_columns(
        (row.name, row.rules, counted(chapters, "chapter"), counted(words, "word"))
        for row, chapters, words in summaries
    )
    if not summaries:
        echo("No campaigns yet. Start one with “journal-tui new”, or try “journal-tui demo”.")


@click.command()
@click.argument("name")
@click.option(
    "--rules",
    required=True,
    metavar="ID",
    shell_complete=completion.packs,
    help="A pack from “rules list”; freeform for no rules.",
)
@click.option(
    "--also",
    multiple=True,
    metavar="ID",
    shell_complete=completion.packs,
    help="A companion: oracles, an emulator, another game's tables. May be repeated.",
)
@click.option("--language", metavar="CODE", help="Such as de or pt-BR. By default, the one in your settings.")
@pass_session
def new(session: Session, name: str, rules: str, also: tuple[str, ...], language: str | None) -> None:
    """Start a campaign with one empty chapter.

    \b
    Example:
      journal-tui new "The Ninth Bell" --rules boarbristle
    """
    code = language and read_language(language)
    campaign = session.journal.create(name, rules, also=also)
    if code:
        with campaign.edit():  # no step to undo
            set_language(campaign, code)
    beside = listed([pack["id"] for pack in campaign.companions])
    echo(f"Started “{campaign.name}” with the {campaign.row.rules} rules{beside and f', and also {beside}'}.")


@click.command()
@campaign_argument
@click.argument("code", required=False)
@pass_session
def language(session: Session, name: str, code: str | None) -> None:
    """Show or change the language of a campaign's spelling, quotes and exports.

    CODE is a code or an English name. With "" the campaign follows your settings again.

    \b
    Example:
      journal-tui language Bell pt-BR
    """
    campaign = session.campaign(name)
    if code is not None:
        set_language(campaign, code)
    code = language_of(campaign)
    named = ": ".join(dict.fromkeys([code, language_name(code)]))
    echo(f"{named}{'' if own_language(campaign) else ', as in your settings'}")
    sources = Installed().sources(code)
    used = listed([*map(str, sources.dictionaries)]) or "a word list"
    if sources.is_poor:
        echo(sources.advice())
    elif sources.dictionaries or sources.has_word_list:
        echo(f"Spelling is checked with {used}.")
