"""Windows reads and writes text in its own code page, unless it is told otherwise."""

import ast
from pathlib import Path

import journal_tui


def is_in_the_systems_encoding(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    named = {keyword.arg: keyword.value for keyword in call.keywords}
    modes = [
        part.value for part in call.args if isinstance(part, ast.Constant) and isinstance(part.value, str)
    ]
    opens_text = name == "open" and any(set(mode) <= set("rwaxt+") for mode in modes)
    opens_text |= isinstance(call.func, ast.Name) and name == "open" and not modes
    return not ("encoding" in named or "utf-8" in modes) and (
        opens_text
        or name in ("read_text", "write_text")
        or (name in ("run", "Popen", "check_output") and "text" in named)
    )


def test_the_product_names_the_encoding_of_all_the_text_that_it_reads_or_writes():
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(journal_tui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and is_in_the_systems_encoding(node)
    ]
    assert found == []


def test_that_search_finds_each_way_of_forgetting():
    for line in ("p.read_text()", "p.open('w')", "open(p)", "subprocess.run(c, text=True)"):
        assert is_in_the_systems_encoding(ast.parse(line).body[0].value)
    assert not is_in_the_systems_encoding(ast.parse("p.open('rb')").body[0].value)
