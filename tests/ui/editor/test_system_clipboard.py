import pytest

from journal_tui.ui.editor.system_clipboard import SystemClipboard
from tests.support.programs import stand_in


@pytest.fixture(autouse=True)
def no_programs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr("journal_tui.ui.editor.system_clipboard._PATIENCE", 10)


@pytest.mark.parametrize(
    ("copy", "paste", "encoding"), [("pbcopy", "pbpaste", "utf-8"), ("clip.exe", "powershell.exe", "utf-16")]
)
def test_text_goes_to_the_desktop_and_back(monkeypatch, copy, paste, encoding):
    stand_in(
        monkeypatch, copy, f"open('held', 'wb').write(sys.stdin.buffer.read().decode('{encoding}').encode())"
    )
    stand_in(monkeypatch, paste, "sys.stdout.buffer.write(open('held', 'rb').read())")
    desktop = SystemClipboard()
    desktop.write("Éowyn\n你好")
    assert desktop.read() == "Éowyn\n你好"


def test_after_a_failed_copy_the_desktops_old_text_is_not_pasted(monkeypatch):
    stand_in(monkeypatch, "pbcopy", "sys.exit(1)")
    stand_in(monkeypatch, "pbpaste", "print(end='old')")
    desktop = SystemClipboard()
    assert desktop.read() == "old"
    desktop.write("new")
    assert desktop.read() == ""


def test_no_program_is_no_error():
    desktop = SystemClipboard()
    desktop.write("text")
    assert desktop.read() == ""
