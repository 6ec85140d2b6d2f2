"""Puts an investigation's findings together."""

from collections import Counter

from app.investigation.findings import Findings, Kind, LineRange, Query, RankedFile
from app.investigation.index.reader import Index
from app.investigation.index.words import terms


def investigate(index: Index, query: Query, top: int) -> Findings:
    text = "\n".join([query.title, query.body, *query.comments, query.guidance])
    wanted = index.files.any_of("content", Counter(terms(text)))

    def best(kind: Kind, limit: int) -> tuple[RankedFile, ...]:
        hits = index.files.hits(wanted, limit, index.files.of_kind(kind))
        return tuple(_described(index, path) for path, _ in hits)

    return Findings(
        files=best(Kind.SOURCE, top),
        tests=best(Kind.TEST, 5),
        docs=best(Kind.DOCS, 5),
        configuration=best(Kind.CONFIGURATION, 5),
        coverage=index.coverage,
    )


def _described(index: Index, path: str) -> RankedFile:
    end = min(60, max(1, len(index.text(path).removesuffix("\n").split("\n"))))
    return RankedFile(
        path=path,
        kind=index.kinds[path],
        ranges=(LineRange(start=1, end=end),),
        symbols=tuple(found.at(path) for found in index.outline(path) if found.start <= end),
        reasons=("shares words with the issue",),
    )
