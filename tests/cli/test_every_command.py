"""A seeded walk through every command of the command line, with options taken from its own table."""

import json
import random
import re

import click
import pytest

from journal_tui.cli.root import root
from journal_tui.journal.journal import Journal
from journal_tui.storage import backups
from tests.support.kept_words import fresh_words, in_backups, in_journal, words_in
from tests.support.wandering import GAMES, LONG, damage, fenced, seeds, start_campaign

ODD = [
    "",
    " ",
    "0",
    "-1",
    "9" * 30,
    "nobody",
    "[/]",
    "%s{0}",
    "é龍\u202e",
    "a\nb",
    "\x1b[2J",
    "x" * 1200,
    "=",
    "'",
]
FILES = {
    "story.md": "# One\n\nShe ran.\n\n# Two\n\nHe sat.\n",
    "table.csv": "roll,result\n1-3,Rain\n4-6,Sun\n",
    "empty.txt": "",
    "broken.json": '{"a": ',
    "broken.toml": "id = ",
}
SLOW = {"games": ["1", "2"], "workers": ["1"]}
"""Counts for which a large number is only a long wait."""


def every_command(group=root, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from every_command(command, (*path, name))
        if not isinstance(command, click.Group) or command.invoke_without_command:
            yield (*path, name), command


class Walk:
    def __init__(self, cli, folder, game, seed):
        self.cli, self.folder, self.game = cli, folder, game
        self.chance, self.words = random.Random(f"{game} {seed}"), fresh_words()
        self.owed, self.succeeded = set(), set()
        self.asked = ["yes"]
        """The words of the latest open question, among which are its options."""
        random.seed(seed)  # the dice
        with Journal(cli.path) as journal:
            self.campaign = start_campaign(journal, game).name
        for name, text in FILES.items():
            (folder / name).write_text(text)
        cli("rules", "new", "mine")
        cli("backup")
        for name in ("Ada", "Bo"):
            cli("character", "add", self.campaign, name, code=None)

    def run(self, path, command):
        """Again after each refusal, with fewer options."""
        for options in (4, 3, 2, 2, 1, 1, 1, 0):
            if self._try(path, command, min(0.6, options / max(1, len(command.params)))) in (0, 3):
                self.succeeded.add(path)
                return

    def _try(self, path, command, share):
        arguments = list(path)
        for parameter in command.params:
            wanted = 0.8 if isinstance(parameter, click.Argument) else share
            if not (parameter.required or parameter.name in SLOW or self.chance.random() < wanted):
                continue
            if isinstance(parameter, click.Argument):
                arguments.append(self._value(parameter))
            elif parameter.is_flag:
                arguments.append(self.chance.choice(parameter.opts + parameter.secondary_opts))
            else:
                arguments += [parameter.opts[0], self._value(parameter)]
        typed, before = f"{next(self.words)} {next(self.words)}.", self._state()
        try:
            result = self.cli(*arguments, stdin=typed, code=None)
            self._judge(path, arguments, result, typed, before)
        except Exception as failure:
            failure.add_note(f"After: {arguments}")
            raise
        if result.code == 3:
            self.asked = re.findall(r"\b[a-z][a-z0-9-]+\b", result.out + result.err) or self.asked
        return result.code

    def _judge(self, path, arguments, result, typed, before):
        assert result.code in (0, 1, 2, 3)
        assert "\x1b" not in result.err
        if result.code in (1, 2):
            assert (result.out + result.err).strip(), "A refusal gives its cause."
            assert "--repair" in arguments or self._state() == before, "A refusal changes nothing."
            return
        if "--json" in arguments:
            json.loads(result.out)
        if path == ("write",):
            self.owed |= words_in(typed)
        lost = self.owed - in_journal(self.cli.path)
        if path == ("restore",):
            assert lost <= in_backups(self.cli.path)
            self.owed -= lost
        else:
            assert not lost

    def _state(self):
        return self.cli("list").out, self.cli("show", self.campaign, "--json", code=None).out

    def _value(self, parameter):
        pick = self.chance.choice
        if parameter.name in SLOW:
            return pick(SLOW[parameter.name])
        if self.chance.random() < 0.08:
            return pick(ODD)
        if parameter.metavar in ("CAMPAIGN", "[CAMPAIGN]"):
            return self.campaign
        if isinstance(parameter.type, click.Choice):
            return str(pick(list(parameter.type.choices)))
        if isinstance(parameter.type, click.types.IntParamType | click.types.FloatParamType):
            return pick(["1", "2", "3"])
        if isinstance(parameter.type, click.Path):
            made = sorted(str(path.relative_to(self.folder)) for path in self.folder.glob("[!j]*"))
            kept = [str(each.path) for each in backups.listed(self.cli.path)[:1]]
            new = next(self.words) + pick(["", "/", ".md", ".json", ".docx", ".epub", ".html", ".db", ".zip"])
            return pick([pick(made), pick(list(FILES)), "mine.toml", "table.csv", new, new, *kept])
        return pick(self._completed(parameter) or self._likely(parameter.name))

    def _completed(self, parameter):
        """People, chapters, moves and rules: whatever Tab would offer."""
        context = root.make_context("journal-tui", ["--db", str(self.cli.path)], resilient_parsing=True)
        inner = click.Context(root, context)
        inner.params["name"] = self.campaign
        return [item.value for item in parameter.shell_complete(inner, "")]

    def _likely(self, name):
        shown = self.cli("show", self.campaign, "--json", code=None).out
        people = json.loads(shown)["characters"] if shown else {}
        fields = sorted({key for person in people.values() for key in person.get("sheet") or ()}) or ["hp"]
        if "dice" in name or "faces" in name:
            return ["1", "6,6", "3,4", "2,5,1"]
        if "expression" in name:
            return ["2d6+1", "4d6kh3", "d66", "1d0", "1/0", "(("]
        if name == "choose":
            return self.asked
        if name == "settings":
            return [f"{field}={value}" for field in fields for value in ("1", "+1", "-1", "", "yes", "many")]
        return [next(self.words), next(self.words), self.game, "arcane-academy", "table", "1", "the", *people]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(5))
def test_no_command_crashes_or_loses_a_word(cli, tmp_path, monkeypatch, game, seed):
    """The short run deals the commands out among the games."""
    with fenced(tmp_path, monkeypatch):
        walk = Walk(cli, tmp_path, game, seed)
        every = list(every_command())
        commands = every * 5 if LONG else every[GAMES.index(game) :: len(GAMES)]
        commands += [each for each in every if each[0] in (("play",), ("write",))] * (20 if LONG else 2)
        walk.chance.shuffle(commands)
        for path, command in commands:
            walk.run(path, command)
        with Journal(cli.path) as journal:
            assert damage(journal) == []
    assert len(walk.succeeded) > len(dict(commands)) * (0.7 if LONG else 0.3), (
        "The walk must get past the refusals."
    )
