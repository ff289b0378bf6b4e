"""A cron line in a time zone, read as Actions reads it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import islice
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError

from bot import clock
from bot.errors import UserError
from bot.periods import period_of
from bot.settings import Period

FIELDS = "minute", "hour", "day of the month", "month", "weekday"
SLOTS_TO_COMPARE = 24


@dataclass(frozen=True)
class Schedule:
    line: str
    zone: ZoneInfo

    @classmethod
    def parse(cls, line: str, timezone: str) -> "Schedule":
        try:
            schedule = cls(line, ZoneInfo(timezone))
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise UserError(
                f'timezone "{timezone}" is not known. Write it like "Europe/Berlin" or "UTC".'
            ) from None
        problem = "wrong number of fields"
        try:
            if len(line.split()) == len(FIELDS):
                schedule.after(clock.now())
                return schedule
        except CronSimError as error:
            problem = str(error).lower()
        except StopIteration:
            problem = "no such day ever comes"
        raise UserError(
            f'schedule "{line}" is not a cron line: {problem}. Give {", ".join(FIELDS)};'
            ' "17 9 * * 1" is 09:17 on Mondays.'
        )

    def __str__(self) -> str:
        return f"{CronSim(self.line, clock.now()).explain()} ({self.zone.key})"

    def after(self, moment: datetime) -> datetime:
        return next(self._slots(moment))

    def local(self, moment: datetime) -> str:
        there = moment.astimezone(self.zone)
        return f"{there:%a} {there.day} {there:%b %Y, %H:%M %Z}"

    def outpaces(self, period: Period) -> bool:
        """Whether some of its runs will find that their period has had its digest."""
        slots = islice(self._slots(clock.now()), SLOTS_TO_COMPARE)
        periods = [period_of(slot.date(), period) for slot in slots]
        return len(set(periods)) < len(periods)

    def first_on_or_after(self, day: date) -> datetime:
        eve = date.fromordinal(day.toordinal() - 1)
        return self.after(datetime.combine(eve, datetime.max.time(), UTC))

    def _slots(self, moment: datetime) -> Iterator[datetime]:
        slots = (slot.astimezone(UTC) for slot in CronSim(self.line, moment.astimezone(self.zone)))
        # In the hour that repeats in autumn, the next slot on the wall clock may be over already.
        return (slot for slot in slots if slot > moment)
