import re
import shlex

import click
import pytest

from journal_tui.cli.root import root


def commands(group=root, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield pytest.param((*path, name), command, id=" ".join((*path, name)))


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_each_command_has_examples_that_parse(cli, path, command):
    examples = re.findall(
        rf"journal-tui {' '.join(path)}\b([^|)#\n]*)", cli(*path, "--help").out.partition("Example")[2]
    )
    assert examples
    for example in examples:
        command.make_context(path[-1], shlex.split(example))


def test_no_summary_is_cut_short(cli):
    assert "..." not in cli("--help").out.partition("Commands:")[2]
