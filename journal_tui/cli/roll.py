"""`journal-tui roll`: dice and their odds, with no journal."""

import json
from typing import TYPE_CHECKING

import click

from journal_tui.errors import Refusal

if TYPE_CHECKING:
    from journal_tui.dice.terms import Term

_SPELLED_FACES = {"+": "1", "-": "-1", "00": "100"}
_MOST_EXACT_ROWS = 100


@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@click.option("--dice", "faces", metavar="FACES", help="Faces rolled at a real table, such as 4,5.")
@click.option("--odds", is_flag=True, help="Print the exact distribution instead of rolling.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def roll(expression: tuple[str, ...], faces: str | None, odds: bool, as_json: bool) -> None:
    """Roll dice, such as 2d6+1, 4d6kh3, 1d6!, 4dF, d% or "6d6>=5".

    \b
    Examples:
      journal-tui roll 2d6+1
      journal-tui roll 4d6kh3 --odds
      journal-tui roll 2d6+1 --dice 4,5
    """
    from journal_tui.dice.notation import parse

    # Unknown options are let through only so that an expression can hold a minus sign.
    if unknown := [word for word in expression if word.startswith("--") and word[2:3].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    if odds and faces is not None:
        raise click.UsageError("Give --odds or --dice, not both.")
    term = parse(" ".join(expression)).term
    if odds:
        _print_odds(term, as_json)
    else:
        _print_roll(term, None if faces is None else _read_faces(faces, term), as_json)


def _read_faces(text: str, term: "Term") -> list[int]:
    from journal_tui.dice.terms import pools
    from journal_tui.rules.interface.arguments import read_number

    words = text.replace(",", " ").split()
    if all(pool.digits > 1 for pool in pools(term)):
        words = list("".join(words))
    if not words:
        raise Refusal("--dice needs the faces that were rolled, such as 4,5.")
    return [read_number("A die face", _SPELLED_FACES.get(word, word)) for word in words]


def _print_roll(term: "Term", faces: list[int] | None, as_json: bool) -> None:
    from journal_tui.dice import rolling

    rolled = rolling.finish(rolling.roll(term), faces)
    if as_json:
        click.echo(json.dumps({"dice": rolled.faces, "total": rolled.total}))
    else:
        click.echo(f"{rolled.working} = {rolled.total}")


def _print_odds(term: "Term", as_json: bool) -> None:
    from journal_tui.dice.distribution import odds_of
    from journal_tui.dice.histogram import exact_table, histogram, summary
    from journal_tui.dice.terms import MOST_EXPLOSIONS, pools

    odds = odds_of(term)
    if as_json:
        click.echo(json.dumps({str(total): str(chance) for total, chance in odds.items()}))
        return
    if len(odds) <= _MOST_EXACT_ROWS:
        click.echo("\n".join(exact_table(odds)))
    else:
        click.echo("\n".join(histogram(odds, rows=20, width=30)))
        click.echo("Totals are grouped; --json gives each one's exact chance.")
    if any(pool.explode for pool in pools(term)):
        click.echo(f"A die explodes at most {MOST_EXPLOSIONS} times, here and when it is rolled.")
    click.echo(summary(odds))
