"""What keeps a journal small must give everything back whole."""

import base64
import json
import random
import sqlite3
import time
import zlib
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.errors import Refusal
from journal_tui.journal import entries
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.writing.searching import Searcher
from journal_tui.storage import backups, deltas, pictures, revisions, search_index
from journal_tui.storage.thinning import DAY

SENTENCES = [
    "The bell rang nine times. ",
    "Nobody came to the door.\n\n",
    "鐘が九回鳴った。",
    "a",
    "\\",
    "Tess woke",
]
texts = st.lists(st.sampled_from(SENTENCES) | st.text(max_size=3), max_size=30).map("".join)


@given(texts, texts)
def test_a_delta_gives_the_new_text_and_borrows_no_more_than_the_old(old, new):
    delta = deltas.between(old, new)
    assert deltas.applied(old, delta) == new
    assert sum(part[1] for part in delta if not isinstance(part, str)) <= len(old)


@pytest.fixture
def revised(journal, monkeypatch):
    """A campaign, and what its chapter said at each moment of 200 revisions, most of them since thinned."""
    campaign, chance, said = journal.create("Bell", "freeform"), random.Random(1), {}
    words = [f"w{chance.getrandbits(20)}{'.' * (n % 12 == 0)}" for n in range(7000)]
    entry = entries.write(campaign, 1, " ".join(words))
    with campaign.edit() as edit:
        for number in range(200):
            monkeypatch.setattr(time, "time", lambda now=number * DAY / 3: now)
            words[chance.randrange(7000)] = "changed"
            said[time.time()] = entries.set_prose(edit, entry, " ".join(words)).body
            revisions.cut(campaign.read, 1, revisions.AT_A_PAUSE)
    return campaign, said


def stored(campaign):
    listed = revisions.listed(campaign.read, campaign.chapter().id)
    return {each.made: revisions.passages(campaign.read, each.id)[0][1] for each in listed}


def test_revisions_are_whole_after_thinning_and_each_costs_little(revised):
    campaign, said = revised
    assert 30 < len(stored(campaign)) < 100 and stored(campaign).items() <= said.items()
    assert (
        campaign.store.value(
            "SELECT max(length(body)) FROM revision WHERE id > (SELECT min(id) FROM revision)"
        )
        < 4000
    )


def test_an_archive_has_every_revision_and_picture_in_little_room(revised, journal):
    campaign, said = revised
    digest = pictures.add(campaign.read, b"\x89PNG a map")
    archive = export_archive(campaign)
    import_archive(journal, "Twin", archive)
    assert stored(journal.campaign("Twin")) == stored(campaign)
    assert pictures.get(journal.campaign("Twin").read, digest) == b"\x89PNG a map"
    assert len(archive) < 4 * len(said[0])


def test_an_archive_of_text_that_compresses_very_well_is_read_back(journal):
    campaign = journal.create("Bell", "freeform")
    entries.write(campaign, 1, "All work and no play. " * 20_000)
    revisions.cut(campaign.read, 1, "saved by hand")
    import_archive(journal, "Twin", export_archive(campaign))
    assert stored(journal.campaign("Twin")) == stored(campaign)


@pytest.mark.parametrize(
    "deltas", [[["[" + " " * 10**7 + "]"]], [["[]"], ["[", [1, 0], "]"], [[0, 2]] * 2], [["no JSON"]]]
)
def test_a_bundle_that_swells_or_makes_no_sense_is_refused(journal, deltas):
    archive = json.loads(export_archive(journal.create("Bell", "freeform")))
    bundle = {
        "revisions": [{"made": n, "reason": "", "words": 0, "delta": each} for n, each in enumerate(deltas)]
    }
    archive["bundles"] = {
        next(iter(archive["chapters"])): base64.b64encode(zlib.compress(json.dumps(bundle).encode())).decode()
    }
    with pytest.raises(Refusal, match="damaged"):
        import_archive(journal, "Twin", json.dumps(archive).encode())
    assert journal.find("Twin") is None


def test_automatic_backups_share_one_copy_of_a_picture_and_restore_it(journal, cli):
    campaign, picture = journal.create("Bell", "freeform"), random.Random(1).randbytes(500_000)
    entries.write(campaign, 1, "The bell rang nine.")
    digest = pictures.add(campaign.read, picture)
    Searcher(campaign).catch_up()
    made = [backups.make_automatic(cli.path) for _ in range(3)]
    assert sum(file.stat().st_size for file in made[0].parent.rglob("*")) < 2 * len(picture)
    journal.store.run("DELETE FROM picture")
    cli("restore", made[0])
    assert pictures.get(campaign.read, digest) == picture
    assert "nine" in cli("search", "Bell", "nine").out


def test_the_search_index_is_made_afresh_before_it_fills_with_what_is_gone(journal, cli, monkeypatch):
    monkeypatch.setattr(search_index, "_FEW_GONE", 5)
    campaign = journal.create("Bell", "freeform")
    entry, searcher = entries.write(campaign, 1, "start"), Searcher(campaign)
    for number in range(40):
        with campaign.edit() as edit:
            entries.set_prose(edit, entry, f"owl w{number}")
        searcher.catch_up()
    with closing(sqlite3.connect(cli.path)) as db:
        assert db.execute("SELECT count(*) FROM search_text WHERE search_text MATCH 'owl'").fetchone()[0] < 15
    assert (
        "w39" in cli("search", "Bell", "owl").out and "owl" not in cli("search", "Bell", "w38", code=None).out
    )
