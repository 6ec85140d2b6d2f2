"""Counts statuses by language and by kind of text, and compares them with the targets."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from app.domain.names import CheckedName, NameStatus

MIN_CAUGHT, MAX_FALSE_ALARMS, MIN_FOUND = 0.95, 0.02, 0.80
DOCS, MESSAGES = PROSE = ("contributor docs", "commit messages")
FAULTS = ("invented name", "wrong owner", "wrong path", "wrong command", "hidden caller")
CONTROLS = ("true name", "true caller")


class Tally:
    def __init__(self, details: bool) -> None:
        self.language = ""
        """Of the repository that is being measured."""
        self._counts: defaultdict[tuple[str, str], Counter[NameStatus]] = defaultdict(Counter)
        self._details = details

    def add(self, group: str, where: str, text: str, names: Iterable[CheckedName]) -> None:
        """A name counts once in each text, as an alarm if it is one anywhere."""
        alarms_last = sorted(names, key=lambda name: name.status is NameStatus.MISSING)
        expected = NameStatus.MISSING if group in FAULTS else NameStatus.FOUND
        for name in {name.name: name for name in alarms_last}.values():
            self._counts[self.language, group][name.status] += 1
            if self._details and name.status is not expected:
                line = "".join(text.split("\n")[name.line - 1 : name.line])
                print(group, where, name.status, name.name, name.reason, line[:160], sep=" | ")

    def report(self) -> bool:
        """Prints two tables, and says whether every target is met."""
        print("\n| Text | Names |", " | ".join(NameStatus), "|")
        for group in (*PROSE, *FAULTS, *CONTROLS):
            counts = self._sum([group])
            shares = (f"{_share(counts, status):.1%}" for status in NameStatus)
            print(f"| {group} | {counts.total()} |", " | ".join(shares), "|")
        print("\n| Language | Names in prose | Found | False alarms | Planted | Caught |")
        for language in [*sorted({language for language, _ in self._counts}), None]:
            prose, faults = self._sum(PROSE, language), self._sum(FAULTS, language)
            found, alarms = _share(prose, NameStatus.FOUND), _share(prose, NameStatus.MISSING)
            caught = _share(faults, NameStatus.MISSING)
            print(
                f"| {language or 'All'} | {prose.total()} | {found:.1%} | {alarms:.1%} "
                f"| {faults.total()} | {caught:.1%} |"
            )
        return caught >= MIN_CAUGHT and alarms < MAX_FALSE_ALARMS and found >= MIN_FOUND

    def _sum(self, groups: Collection[str], language: str | None = None) -> Counter[NameStatus]:
        total = Counter[NameStatus]()
        for (its_language, group), counts in self._counts.items():
            if group in groups and language in (None, its_language):
                total += counts
        return total


def _share(counts: Counter[NameStatus], status: NameStatus) -> float:
    return counts[status] / max(counts.total(), 1)
