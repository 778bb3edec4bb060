import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_tui.story.tree import ChapterTree, Link


@st.composite
def trees(draw):
    """Any chapter may be deleted, and may be a flashback as of any other or of itself."""
    count = draw(st.integers(1, 7))
    return ChapterTree(
        Link(
            key,
            draw(st.integers(0, key - 1)) or None,
            0,
            draw(st.sampled_from([0, 0, 1])),
            draw(st.none() | st.integers(1, count)),
        )
        for key in range(1, count + 1)
    )


@settings(max_examples=500)
@given(trees())
def test_the_way_to_any_chapter_ends_and_an_edit_on_it_is_known_to_reach_there(tree):
    for chapter in tree.parents:
        way = [chapter]
        for source in tree.sources(chapter):
            assert source in tree and source not in way
            assert chapter in tree.downstream([source])
            way.append(source)
        if tree.links[chapter].as_of is None:
            assert way == [each for each in tree.path(chapter)[::-1] if tree.links[each].as_of is None]


@pytest.mark.parametrize("rank", [0, 3])
def test_what_follows_a_deleted_what_if_comes_before_its_own_forks_whatever_their_rank(rank):
    deleted = Link(2, 1, 1, 1, None, "card")
    tree = ChapterTree(
        [Link(1, None, 0, 0, None), deleted, Link(3, 2, rank, 0, None, "other"), Link(4, 2, 0, 0, None)]
    )
    assert tree.forks(1) == [4, 3]
