"""The `simulate` command: seeded games between computer players, on every core."""

import json
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from journal_tui.cli import completion
from journal_tui.errors import Refusal

if TYPE_CHECKING:
    from journal_tui.rules.interface.system import Pack

BATCH = 20
"""Games in one job. A run of no more than two jobs isn't worth starting processes for."""


@click.command()
@click.option(
    "--rules",
    required=True,
    metavar="ID",
    shell_complete=completion.packs,
    help="The rule pack, such as arcane-academy.",
)
@click.option("--players", type=int, default=4, show_default=True, help="From 2 to 8.")
@click.option("--months", type=int, help="By default, as many as the rules suggest for these players.")
@click.option("--games", type=int, default=200, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same figures.")
@click.option("--workers", type=click.IntRange(1, 60), help="Processes to use; by default one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def simulate(
    rules: str, players: int, months: int | None, games: int, seed: int, workers: int | None, as_json: bool
) -> None:
    """Play games between computer players, to see how balanced the cards are. No journal is touched.

    \b
    Example:
      journal-tui simulate --rules arcane-academy --players 3 --games 100
    """
    from journal_tui.rules.catalog import load_system
    from journal_tui.rules.interface.arguments import LARGEST, read_number
    from journal_tui.rules.plugins.board.pack import FEWEST_PLAYERS
    from journal_tui.rules.plugins.board.simulation import SHARES
    from journal_tui.rules.plugins.board.system import BoardSystem
    from journal_tui.storage.packs import read_pack

    pack = read_pack(rules)
    system = load_system(pack)
    if not isinstance(system, BoardSystem):
        raise Refusal(f"“{rules}” has no computer players to simulate; try arcane-academy.")
    read_number("--players", str(players), FEWEST_PLAYERS, system.book.most_players)
    read_number("--games", str(games), 1, 1_000_000)
    months = (
        system.book.suggested_months(players) if months is None else read_number("--months", str(months), 1)
    )
    seeds = random.Random(str(seed)).sample(range(LARGEST), games)
    tally: Counter[Any] = Counter()
    with click.progressbar(length=games, label="Playing", show_pos=True, file=sys.stderr) as progress:
        for batch in _tallies(pack, players, months, seeds, workers or _cores()):
            tally.update(batch)
            progress.update(batch["games"])
    dealt = {each.name: key for key, each in system.book.characters.items() if tally["played", key]}
    figures = {
        "games": games,
        "win_rate": {
            name: tally["won", key] / (SHARES * tally["played", key]) for name, key in dealt.items()
        },
        "games_played": {name: tally["played", key] for name, key in dealt.items()},
        "exam_pass_rate": tally["passed"] / max(tally["sat"], 1),
        "games_with_death": tally["deadly"] / games,
        "shared_wins": tally["shared"] / games,
        "players": players,
        "months": months,
        "seed": seed,
    }
    click.echo(json.dumps(figures, indent=2) if as_json else _report(figures))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)


def _tallies(
    pack: "Pack", players: int, months: int, seeds: list[int], workers: int
) -> Iterator[Counter[Any]]:
    import multiprocessing
    import signal

    from journal_tui.rules.plugins.board.simulation import play_games

    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    job = partial(play_games, pack, players, months)
    if workers == 1 or len(batches) <= 2:
        yield from map(job, batches)
        return
    # The workers ignore Ctrl+C, so that it ends the run with one message and not a traceback each.
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(workers, len(batches)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(job, batches)


def _report(figures: dict[str, Any]) -> str:
    rates: dict[str, float] = figures["win_rate"]
    width = max(map(len, rates))
    lines = ["Games: {games:,}  Players: {players}  Months: {months}  Seed: {seed}".format_map(figures), ""]
    lines.append(f"{'Character':<{width}}  {'Games':>7}  {'Won':>6}")
    for name in sorted(rates, key=lambda name: -rates[name]):
        lines.append(f"{name:<{width}}  {figures['games_played'][name]:>7,}  {rates[name]:>6.1%}")
    lines += ["", f"Exams passed: {figures['exam_pass_rate']:.1%}"]
    lines.append(f"Games with a death: {figures['games_with_death']:.1%}")
    return "\n".join([*lines, f"Shared wins: {figures['shared_wins']:.1%}"])
