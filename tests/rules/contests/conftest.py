import pytest

from tests.support.boogie_knights import Boogie, format_1


@pytest.fixture(params=["shipped", "format 1"])
def game(request):
    return Boogie() if request.param == "shipped" else Boogie(format_1())
