"""The size of each kind of run, and the disruption in each of its rounds."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bench.chaos.disruptions import Disruptions
from bench.chaos.neighbours import NeighbourOptions, Trouble
from bench.chaos.unguarded import Guard

KILL, OUTAGE, FULL_DISK = Disruptions.kill, Disruptions.outage, Disruptions.fill_the_disk
MID_MESSAGE = Disruptions.kill_while_notifying
BACK_UP_AND_RESTORE = (Disruptions.back_up_and_kill, Disruptions.restore)


@dataclass(frozen=True)
class Scenario:
    commands: int
    issues: int
    rounds: tuple[Callable[[Disruptions], Awaitable[None]], ...]
    neighbours: NeighbourOptions | None = None


_KILLS = (KILL,) * 7
FULL = Scenario(
    commands=1_000,
    issues=100,
    rounds=(
        KILL,
        MID_MESSAGE,
        *_KILLS,
        FULL_DISK,
        *_KILLS,
        OUTAGE,
        *_KILLS,
        *BACK_UP_AND_RESTORE,
        *_KILLS,
    ),
    neighbours=NeighbourOptions(tuple(Trouble), turns=3, pairs=4, huge_files=20_000),
)
SHORT = Scenario(
    commands=120,
    issues=12,
    rounds=(KILL, MID_MESSAGE, FULL_DISK, KILL, *BACK_UP_AND_RESTORE, OUTAGE, KILL),
    neighbours=NeighbourOptions(
        (Trouble.HANGING, Trouble.THROTTLED, Trouble.HUGE), turns=1, pairs=1, huge_files=1_000
    ),
)


def enough_to_fail(without: Guard) -> Scenario:
    match without:
        case Guard.SHARES:
            hanging = NeighbourOptions((Trouble.HANGING,), turns=1, pairs=1, huge_files=0)
            return Scenario(0, 0, (), hanging)
        case Guard.STORING:
            return Scenario(30, 8, (FULL_DISK,))
        case Guard.EARLIER_RUN:
            return Scenario(45, 8, (KILL, *BACK_UP_AND_RESTORE))
        case Guard.CHECKPOINTS:
            return Scenario(60, 16, (KILL,) * 4)
        case _:
            return Scenario(30, 8, (KILL, OUTAGE))
