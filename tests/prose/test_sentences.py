import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.prose.sentences import link_sentences, sentences
from journal_tui.prose.word_matching import match_words, spaced_words


@pytest.mark.parametrize(
    "text",
    [
        "Rain fell.| The bell rang!| Who woke?| Tess",
        "“No!” she said.| “Why not?”| He left…| *Slowly.*| It cost 3.50 a day.",
        "雨が降った。|「鐘だ！」|誰も来ない。",
        "बारिश हुई।| घंटी बजी।",
        "  Indented.|  And spaced. ",
    ],
)
def test_a_text_parts_into_its_sentences(text):
    assert sentences(text.replace("|", "")) == text.split("|")


OLD = "The ferry left before dawn with all the mail. Rain fell. Nobody on the quay had slept at all."


@pytest.mark.parametrize(
    ("new", "pairs"),
    [
        ("Rain fell. The ferry left before dawn with all the mail.", [(0, 1), (1, 0)]),
        ("Nobody on the pier had slept at all. Snow came. Rain fell.", [(0, 2), (2, 1)]),
        ("The ferry left before dawn. It took all the mail. Rain fell.", [(0, 0), (1, 0), (2, 1)]),
        ("The ferry left before dawn with all the mail, and rain fell.", [(0, 0), (0, 1)]),
        ("Tess took the long way home and met a fox. Rain fell. It was the end of a long day.", [(1, 1)]),
    ],
)
def test_sentences_are_linked_by_more_than_their_common_words(new, pairs):
    assert [link[:2] for link in link_sentences(sentences(OLD), sentences(new))] == pairs


TEXTS = st.lists(st.sampled_from(["a", "b", "c", "The", " ", " ", ".", "!", '"', "雨", "。"])).map("".join)


@given(TEXTS, TEXTS)
def test_each_word_has_at_most_one_forerunner_and_that_is_its_like(old, new):
    before, after = spaced_words(old), spaced_words(new)
    found = match_words(before, after)
    assert "".join(sentences(old)) == old
    assert len(set(found.values())) == len(found)
    assert all(after[later].strip() == before[earlier].strip() for later, earlier in found.items())
    assert match_words(before, before) == {at: at for at in range(len(before))}
