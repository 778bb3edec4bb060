import pytest

from tests.support.boogie import Boogie


@pytest.fixture
def game():
    return Boogie()
