import pytest

from tests.support.boogie_knights import Boogie


@pytest.fixture
def game():
    return Boogie()
