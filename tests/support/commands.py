"""Running the command line in this process."""

import contextlib
import io
import json
import sys
from typing import NamedTuple
from unittest import mock

from journal_tui.cli.root import run


class Result(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, path):
        self.path = path

    def __call__(self, *arguments, stdin="", code=0):
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
        given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
        with (
            mock.patch.object(sys, "stdin", given),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            exit_code = run(["--db", str(self.path), *map(str, arguments)])
        if exit_code == 130:  # Ctrl+C was meant for the tests
            raise KeyboardInterrupt
        out.flush()
        err.flush()
        result = Result(
            exit_code, out.buffer.getvalue().decode(errors="surrogateescape"), err.buffer.getvalue().decode()
        )
        assert "ran into a bug" not in result.err, result.err
        assert code is None or result.code == code, result
        return result

    def show(self, campaign, *arguments):
        return json.loads(self("show", campaign, "--json", *arguments).out)
