import re

from docs.make_pages import DOCS, SHOTS, keys_page
from journal_tui.ui.features.table import COMMANDS


def test_the_page_of_keys_is_up_to_date():
    page = (DOCS / "keys.md").read_text(encoding="utf-8")
    assert page == keys_page(), "Run: python -m docs.make_pages"
    assert [name for name in COMMANDS if f"`{name}`" not in page] == []


def test_every_picture_is_made_by_the_script_and_fetches_nothing():
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert set(re.findall(r"images/([\w-]+)\.svg", text)) == set(SHOTS)
    for name in SHOTS:
        svg = (DOCS / "images" / f"{name}.svg").read_text(encoding="utf-8")
        assert re.findall(r"https?://[^\"]*", svg) == ["http://www.w3.org/2000/svg"]
