"""python -m bench.names CLONE... [--commits 10] [--faults 10] [--details]"""

import asyncio
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import typer

from app.codesearch.snapshots.git import Git
from app.codesearch.workspace import Workspace, Workspaces
from app.domain.names import CheckedName, NameStatus
from app.names import check_names
from bench.names.faults import Planter
from bench.names.prose import check_message, commit_messages, contributor_docs

MIN_CAUGHT, MAX_FALSE_ALARMS, MIN_FOUND = 0.95, 0.02, 0.80
PROSE = ("contributor docs", "commit messages")


class Tally:
    def __init__(self, details: bool) -> None:
        self.counts: defaultdict[str, Counter[NameStatus]] = defaultdict(Counter)
        self._details = details

    def add(self, group: str, where: str, text: str, names: Iterable[CheckedName]) -> None:
        """A name counts once in each text, as an alarm if it is one anywhere."""
        alarms_last = sorted(names, key=lambda name: name.status is NameStatus.MISSING)
        expected = NameStatus.FOUND if group in (*PROSE, "true") else NameStatus.MISSING
        for name in {name.name: name for name in alarms_last}.values():
            self.counts[group][name.status] += 1
            if self._details and name.status is not expected:
                line = "".join(text.split("\n")[name.line - 1 : name.line])
                print(group, where, name.status, name.name, name.reason, line[:160], sep=" | ")

    def share(self, groups: Iterable[str], status: NameStatus) -> float:
        total = sum((self.counts[group] for group in groups), Counter[NameStatus]())
        return total[status] / max(total.total(), 1)

    def report(self) -> bool:
        print(f"{'':18}{'names':>7}", *(f"{status:>10}" for status in NameStatus))
        for group, counts in self.counts.items():
            shares = (f"{self.share([group], status):10.1%}" for status in NameStatus)
            print(f"{group:18}{counts.total():7}", *shares)
        caught = self.share(self.counts.keys() - {*PROSE, "true"}, NameStatus.MISSING)
        alarms, found = self.share(PROSE, NameStatus.MISSING), self.share(PROSE, NameStatus.FOUND)
        print(f"Caught {caught:.1%}, false alarms {alarms:.1%}, found {found:.1%}")
        return caught >= MIN_CAUGHT and alarms < MAX_FALSE_ALARMS and found >= MIN_FOUND


def main(
    clones: list[Path],
    commits: int = 10,
    faults: int = 10,
    seed: int = 1,
    details: bool = False,
    cache: Path = Path(tempfile.gettempdir(), "groundplan-names"),
) -> None:
    """Measure at each clone's HEAD, with so many messages, and so many faults of each kind."""
    tally = Tally(details)

    async def measure() -> None:
        async with Workspaces(cache) as workspaces:
            for clone in clones:
                await _measure(workspaces, clone, tally, commits, faults, seed)

    asyncio.run(measure())
    is_met = tally.report()
    print("Every target is met." if is_met else "A target is missed.")
    raise typer.Exit(0 if is_met else 1)


async def _measure(
    workspaces: Workspaces, clone: Path, tally: Tally, commits: int, faults: int, seed: int
) -> None:
    if not (head := Git(clone, as_user=True).commit_id("HEAD")):
        raise typer.BadParameter(f"{clone} is not a git repository with a commit.")
    print(f"{clone} at {head[:12]}", flush=True)
    messages = commit_messages(clone, head, commits)
    async with workspaces.local_commit(clone, head) as workspace:
        docs = await contributor_docs(workspace)
        for path, text in docs.items():
            tally.add(PROSE[0], path, text, *await check_names([text], workspace))
        texts = [*docs.values(), *messages.values()]
        await _measure_faults(workspace, texts, tally, faults, seed)
    for commit, message in messages.items():
        names = await check_message(workspaces, clone, commit, message)
        tally.add(PROSE[1], commit[:8], message, names)


async def _measure_faults(
    workspace: Workspace, texts: list[str], tally: Tally, count: int, seed: int
) -> None:
    planter = Planter(workspace, seed)
    await planter.load()
    paragraphs = [part for text in texts for part in text.split("\n\n") if part[:1].isalpha()]
    planted = planter.plant([each for each in paragraphs if "```" not in each] or [""], count)
    checked = await check_names([each.text for each in planted], workspace)
    for fault, names in zip(planted, checked, strict=True):
        # A name that the checker overlooks counts as unchecked.
        overlooked = CheckedName(name=fault.name, status=NameStatus.UNCHECKED, line=1)
        last_line = fault.text.rpartition(fault.name)[0].count("\n") + 1
        own = [name for name in names if name.line == last_line] or [overlooked]
        tally.add(fault.kind, "planted", fault.text, own[-1:])


if __name__ == "__main__":
    typer.run(main)
