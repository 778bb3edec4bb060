"""Words written, day by day."""

from contextlib import suppress
from datetime import date

from journal_tui.storage.models import TallyModel
from journal_tui.storage.reader import Reader


def add(reader: Reader, words: int, day: date | None = None) -> None:
    if words:
        query = TallyModel.insert(campaign=reader.campaign, day=str(day or date.today()), words=words)
        reader.store.run(
            query.on_conflict(
                conflict_target=[TallyModel.campaign, TallyModel.day],
                update={TallyModel.words: TallyModel.words + words},
            )
        )


def today(reader: Reader) -> int:
    sql = "SELECT words FROM tally WHERE campaign = ? AND day = ?"
    return reader.store.value(sql, (reader.campaign, str(date.today()))) or 0


def by_day(reader: Reader) -> dict[date, int]:
    query = TallyModel.select(TallyModel.day, TallyModel.words).where(TallyModel.campaign == reader.campaign)
    days = {}
    for day, words in reader.store.rows(query.order_by(TallyModel.day)):
        with suppress(ValueError, TypeError):  # one damaged day must not stop an archive
            days[date.fromisoformat(day)] = words
    return days
