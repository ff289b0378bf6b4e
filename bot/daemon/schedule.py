"""A cron line in a time zone, read as Actions reads it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from itertools import islice

from cronsim import CronSim, CronSimError

from bot import clock
from bot.errors import UserError
from bot.run.periods import period_of
from bot.settings import Period

FIELDS = "minute", "hour", "day of the month", "month", "weekday"
SLOTS_TO_COMPARE = 24


@dataclass(frozen=True)
class Schedule:
    line: str
    zone: tzinfo

    @classmethod
    def parse(cls, line: str, timezone: str) -> "Schedule":
        schedule = cls(line, clock.zone(timezone))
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
        return f"{CronSim(self.line, clock.now()).explain()} ({self.zone})"

    def after(self, moment: datetime) -> datetime:
        return next(self._slots(moment))

    def local(self, moment: datetime) -> str:
        there = moment.astimezone(self.zone)
        return f"{there:%a} {there.day} {there:%b %Y, %H:%M %Z}"

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def outpaces(self, period: Period) -> bool:
        """Whether some of its runs will find that their period has had its digest."""
        slots = islice(self._slots(clock.now()), SLOTS_TO_COMPARE)
        periods = [period_of(self.day_of(slot), period) for slot in slots]
        return len(set(periods)) < len(periods)

    def first_on_or_after(self, day: date) -> datetime:
        eve = date.fromordinal(day.toordinal() - 1)
        return self.after(datetime.combine(eve, datetime.max.time(), self.zone))

    def _slots(self, moment: datetime) -> Iterator[datetime]:
        slots = (slot.astimezone(UTC) for slot in CronSim(self.line, moment.astimezone(self.zone)))
        # In the hour that repeats in autumn, the next slot on the wall clock may be over already.
        return (slot for slot in slots if slot > moment)
