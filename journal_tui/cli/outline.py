"""`outline`."""

import click

from journal_tui.cli.common import Session, campaign_argument, echo, echo_json, json_option, pass_session
from journal_tui.journal import listings
from journal_tui.journal.history.scenes import scenes_of, stand_out
from journal_tui.prose.phrases import counted


@click.command()
@campaign_argument
@json_option
@pass_session
def outline(session: Session, name: str, as_json: bool) -> None:
    """List the main line's parts, chapters and scenes.

    \b
    Example:
      journal-tui outline Bell --json
    """
    campaign = session.campaign(name)
    if as_json:
        echo_json({"chapters": listings.outline(campaign)})
        return
    part = None
    with campaign.store.reading():
        campaign.refresh()
        for number, chapter in enumerate(map(campaign.chapter, campaign.tree.line()), 1):
            part, scenes = chapter.part or part, scenes_of(campaign, chapter.id)
            if chapter.part:
                echo(f"\n{chapter.part}" if number > 1 else chapter.part)
            title = f"{number}. {chapter.title} (id {chapter.id}, {counted(chapter.words, 'word')})"
            echo(_line("  " if part else "", title, chapter.synopsis))
            for scene in scenes if stand_out(scenes) else ():
                label = f"{number}.{scene.index + 1} {scene.title}".rstrip()
                about = scene.summary or ("" if scene.title else scene.name)
                echo(_line("     " if part else "   ", f"{label} ({counted(scene.words, 'word')})", about))


def _line(indent: str, label: str, about: str) -> str:
    return f"{indent}{label}: {about}" if about else f"{indent}{label}"
