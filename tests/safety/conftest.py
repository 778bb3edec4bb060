from tests.support.wandering import take_down_fences


def pytest_keyboard_interrupt():
    """A long walk that is stopped must still be able to write its report."""
    take_down_fences()
