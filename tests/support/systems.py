"""What Windows lacks, and what only it has."""

import os
import shlex
import shutil
import subprocess

import pytest

WINDOWS = os.name == "nt"

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
needs_modes = pytest.mark.skipif(WINDOWS, reason="Windows has no modes")
needs_links = pytest.mark.skipif(WINDOWS, reason="Windows lets few users make links, and has no named pipes")
needs_sh = pytest.mark.skipif(WINDOWS, reason="the stand-in is a shell script")
deletes_open_files = pytest.mark.skipif(WINDOWS, reason="Windows lets no one delete an open file")
on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows does this")

command_line = subprocess.list2cmdline if WINDOWS else shlex.join
