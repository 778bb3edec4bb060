import json
import zipfile

import pytest


@pytest.fixture
def bell(cli):
    cli("new", "Bell", "--rules", "freeform")
    cli("character", "add", "Bell", "Tess Marlow")
    cli("write", "Bell", stdin="Tess met [[the guild|some thieves]] at [[The Bridge]].")
    cli("page", "add", "Bell", "The Guild", "--tag", "lore", stdin="# Oaths\n\nNever twice, says [[Tess]].\n")
    cli("page", "add", "Bell", "Twist", "--tag", "secret", stdin="[[The Guild]] is her family.")
    return cli


def shown(cli, title, campaign="Bell"):
    return json.loads(cli("page", "show", campaign, title, "--json").out)


def titles(cli, campaign):
    return [each["title"] for each in json.loads(cli("page", "list", campaign, "--json").out)["pages"]]


def test_a_page_shows_its_text_and_what_links_to_it(bell):
    page = shown(bell, "the guild")
    assert (page["title"], page["text"]) == ("The Guild", "# Oaths\n\nNever twice, says [[Tess]].")
    assert (page["backlinks"], shown(bell, "Tess")["backlinks"]) == (["Chapter 1", "Twist"], ["The Guild"])
    assert bell("page", "list", "Bell", "--tag", "Lore").out == "The Guild #lore\n"
    assert "The Guild" in bell("page", "show", "Bell", "The Gild", code=1).err


def test_text_is_never_replaced(bell):
    assert "--append" in bell("page", "add", "Bell", "twist", stdin="No.", code=1).err
    bell("page", "add", "Bell", "twist", "--append", stdin="Or not.")
    bell("page", "add", "Bell", "Tess Marlow", stdin="Quick.")
    assert (shown(bell, "Twist")["text"], shown(bell, "Tess")["text"]) == (
        "[[The Guild]] is her family.\n\nOr not.",
        "Quick.",
    )


@pytest.mark.parametrize("format", ["md", "html", "txt", "bbcode", "lonelog", "epub", "docx"])
def test_pages_are_exported_only_when_asked_for(bell, tmp_path, format):
    def text(*flags):
        out = tmp_path / f"{len(flags)}.out"
        bell("export", "Bell", "--format", format, "--out", out, *flags)
        if not zipfile.is_zipfile(out):
            return out.read_text(encoding="utf-8")
        with zipfile.ZipFile(out) as parts:
            return "".join(parts.read(name).decode(errors="replace") for name in parts.namelist())

    plain, with_pages, everything = text(), text("--pages"), text("--pages", "--secrets")
    assert "some thieves" in plain and "Never twice" not in plain and "[[" not in everything
    assert with_pages.index("some thieves") < with_pages.rindex("Appendix") or format == "epub"
    assert "Never twice" in with_pages and "her family" not in with_pages and "her family" in everything


def test_markdown_can_keep_its_links(bell):
    assert "## Appendix\n\n### The Guild\n\n#### Oaths\n" in bell("export", "Bell", "--pages").out
    for flag in ("--keep-links", "--editable"):
        assert "[[the guild|some thieves]]" in bell("export", "Bell", flag).out


VAULT = {
    ".obsidian/app.json": "{}",
    "Chapters/1 Ferry.md": "They crossed to [[Places/Harbour|the harbour]].",
    "Chapters/Notes/Pacing.md": "Slow down.",
    "Harbour.md": "Not that one.",
    "Places/Harbour.md": "\ufeff---\r\ntags:\r\n  - coast\r\nruler: '[[Ann]]'\r\n---\r\n"
    "# Harbour\r\n\r\nSalt. #lore\r\n\r\nGulls.",
    "Empty.md": "",
    "Templates/Place.md": "{{title}}",
}


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(("given", "pages"), [("Chapters", ["Pacing"]), ("Chapters/1 Ferry.md", [])])
def test_the_rest_of_a_vault_is_not_read_for_a_part_of_it(cli, tmp_path, given, pages):
    told = cli("import", "Sea", make(tmp_path / "vault", VAULT) / given, "--pages").out
    assert "1 chapter added" in told and "import the folder “vault”" in told
    assert titles(cli, "Sea") == pages


def test_a_vaults_other_notes_are_offered_and_become_pages(cli, tmp_path):
    vault = make(tmp_path / "vault", VAULT)
    assert "--pages would take 4 notes" in cli("import", "Sea", vault, "--dry-run").out
    assert "1 chapter added (5 words); 4 pages added" in cli("import", "Sea", vault, "--pages").out
    assert titles(cli, "Sea") == ["Empty", "Harbour", "Harbour (Places)", "Pacing"]
    page = shown(cli, "Harbour (Places)", "Sea")
    assert page["text"] == "ruler: '[[Ann]]'\n\nSalt. #lore\n\nGulls."
    assert (page["tags"], page["backlinks"]) == (["coast", "lore"], ["1 Ferry"])


def test_a_second_import_merges_a_changed_note(cli, tmp_path):
    vault = make(tmp_path / "vault", VAULT)
    cli("import", "Sea", vault, "--pages")
    cli("page", "add", "Sea", "Pacing", "--append", stdin="Written here.")
    assert "4 already there" in cli("import", "Sea", vault, "--pages").out
    make(vault, {"Chapters/Notes/Pacing.md": "Slow right down."})
    assert "1 updated" in cli("import", "Sea", vault, "--pages").out
    assert shown(cli, "Pacing", "Sea")["text"] == "Slow right down.\n\nWritten here."


def test_without_a_story_folder_chapters_are_told_by_name(cli, tmp_path):
    files = {"Prologue.md": "A.", "Chapter Two.md": "B.", "Part of the plan.md": "C.", "2024-01-01.md": "D."}
    cli("import", "Flat", make(tmp_path / "flat", files), "--pages")
    assert titles(cli, "Flat") == ["2024-01-01", "Part of the plan"]
    cli("import", "Lore", make(tmp_path / "loose", {"Magic.md": "It costs."}) / "Magic.md", "--pages")
    assert (titles(cli, "Lore"), cli.show("Lore")["chapter"]["title"]) == (["Magic"], "Chapter 1")


def test_an_iron_vaults_lore_is_a_page_and_its_places_stay_in_the_cast(cli, tmp_path):
    files = {
        "Fen.md": "---\niron-vault-kind: campaign\n---\n",
        "Journals/1.md": "She reached [[Ford]].",
        "Locations/Ford.md": "Shallow.",
        "Truths.md": "The sun is old.",
    }
    cli("import", "Fen", make(tmp_path / "fen", files), "--pages")
    found = [shown(cli, title, "Fen") for title in ("Ford", "Truths")]
    assert [(each["kind"], each["text"]) for each in found] == [
        ("place", "Shallow."),
        ("page", "The sun is old."),
    ]
