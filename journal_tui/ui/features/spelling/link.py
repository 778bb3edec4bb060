"""Asking the spelling process, without ever making a key wait."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock

from journal_tui.errors import Refusal
from journal_tui.journal.writing.dictionaries import Installed, Sources


class SpellingProcess:
    """The process starts with the first question. Its input closes when the app ends, however it does."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.sources: Sources | None = None
        """Known once the process has started."""
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        self._closed = False

    async def unknown(self, words: list[str]) -> dict[str, list[str]]:
        """Those that are wrong, each with its wrong parts between hyphens."""
        return await asyncio.to_thread(self._ask, "check", words)

    async def suggestions(self, word: str) -> list[str]:
        return (await asyncio.to_thread(self._ask, "suggest", [word])).get(word, [])

    async def unreadable_dictionaries(self) -> list[str]:
        return (await asyncio.to_thread(self._ask, "unreadable", [])).get("unreadable", [])

    def close(self) -> None:
        self._closed = True
        if self.process is not None:
            self.process.kill()
        with self._lock:
            self._reap()

    def _ask(self, question: str, words: list[str]) -> dict[str, list[str]]:
        with self._lock:
            for _ in range(2):  # one that has died is started again
                if self._closed:
                    return {}
                try:
                    return self._exchange(json.dumps([question, words]))
                except (OSError, ValueError):
                    self._reap()
        raise Refusal("The spelling checker has stopped. Your text is not affected.")

    def _exchange(self, line: str) -> dict[str, list[str]]:
        process = self.process = self.process or self._start()
        assert process.stdin and process.stdout
        if self._closed:
            return {}
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()
        answer: dict[str, list[str]] = json.loads(process.stdout.readline())
        return answer

    def _start(self) -> "subprocess.Popen[bytes]":
        sources = self.sources = Installed().sources(self.language)
        task = json.dumps([self.language, sources.has_word_list, [*map(str, sources.dictionaries)]])
        process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("child.py")), task],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":  # which has the flag above instead
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 15)
        return process

    def _reap(self) -> None:
        if self.process is not None:
            with suppress(OSError), self.process as process:
                process.kill()
            self.process = None
