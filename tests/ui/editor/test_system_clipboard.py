import sys

import pytest

from journal_tui.ui.editor.system_clipboard import SystemClipboard

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(**scripts):
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!/bin/sh\nPATH=/bin:/usr/bin\ncd '{tmp_path}'\n{script}\n")
            (tmp_path / name).chmod(0o755)
        return SystemClipboard()

    return install


def test_text_goes_to_the_desktop_and_back(install, monkeypatch):
    monkeypatch.setattr("journal_tui.ui.editor.system_clipboard._PATIENCE", 10)
    desktop = install(pbcopy="cat > held", pbpaste="cat held")
    desktop.write("Éowyn\n你好")
    assert desktop.read() == "Éowyn\n你好"


def test_after_a_failed_copy_the_desktops_old_text_is_not_pasted(install):
    desktop = install(pbcopy="exit 1", pbpaste="printf old")
    desktop.write("new")
    assert desktop.read() == ""


def test_no_program_is_no_error(install):
    desktop = install()
    desktop.write("text")
    assert desktop.read() == ""
