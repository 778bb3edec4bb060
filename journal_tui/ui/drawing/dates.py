"""A moment, as a writer would say it."""

from datetime import date, datetime


def when(moment: float) -> str:
    then = datetime.fromtimestamp(moment)
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - then.date()).days)
    return f"{day or f'{then.day} {then:%b %Y}'} {then:%H:%M}"
