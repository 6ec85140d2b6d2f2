"""Builds the whole ranking for an issue: source files, related files and an overview."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from app.codesearch.file_kinds import file_name, is_code
from app.codesearch.history.reader import History
from app.codesearch.index.reader import Index
from app.codesearch.ranking.clues import Clues, extract_clues
from app.codesearch.ranking.companions import Companions
from app.codesearch.ranking.excerpts import describe_file, named_definitions, summarize_file
from app.codesearch.ranking.locator import locator_of
from app.codesearch.ranking.mention_signals import locate_paths
from app.codesearch.ranking.overview import find_conventions, repository_map
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.ranking.passages import rank_passages
from app.codesearch.ranking.signals import HISTORY_SIGNALS, Signals, compute_signals
from app.codesearch.ranking.subject import is_about_file, subject_of
from app.codesearch.ranking.text_signals import files_defining
from app.codesearch.ranking.weights import WEIGHTS, FittedWeights
from app.codesearch.results import FileKind, Query, RankedFile, Ranking

LEADING_FILES = 3
FURTHER_FILES = 45
MAX_REASONS = 3
MAX_NAMES = 3
REASONS = {
    "mentioned": "named in the issue",
    "traced": "in the stack trace",
    "defines": "defines {names}",
    "quoted": "holds a run of the issue's exact words",
    "path_title": "its path matches the title",
    "tested": "a matching test is named after it",
    "resembling_commits": "changed by earlier commits that resemble the issue",
    "changed_together": "often changes with a leading file",
    "imported": "used by a leading file",
    "passages": "shares words with the issue",
}
# A lower score may be chance, so it is not given as a reason.
MIN_SCORE_FOR_REASON = 0.2
MIN_HISTORY_SCORE_FOR_REASON = 0.5
_CLASS_NAME = re.compile(r"\b[A-Z]\w+[A-Z][a-z]\w+")


def investigate(
    index: Index,
    history: History,
    query: Query,
    top: int,
    *,
    for_prompt: bool = False,
    weights: FittedWeights = WEIGHTS,
) -> Ranking:
    clues = extract_clues(query)
    signals = compute_signals(index, history, clues, top)
    chances = signals.likelihoods(weights.files_with_history if history.commits else weights.files)
    sources = [path for path in chances if not signals.is_only_nearby(path)]

    @cache
    def describe(path: str) -> RankedFile:
        return describe_file(index, clues, path, _reasons(index, clues, signals, path))

    paths = files_to_change(index, query, sources)
    companions = Companions(index, clues, [describe(path) for path in sources[:LEADING_FILES]])
    ranking = Ranking(
        files=tuple(map(describe, paths[:top])),
        tests=companions.tests(),
        docs=companions.of_kind(FileKind.DOCS),
        configuration=companions.of_kind(FileKind.CONFIGURATION, FileKind.CI),
        conventions=find_conventions(index, paths[:LEADING_FILES]),
        repository_map=repository_map(index),
        coverage=index.coverage,
    )
    if not for_prompt:
        return ranking
    others = [path for path in chances if path not in paths[:top]][:FURTHER_FILES]
    further = tuple(summarize_file(index, clues, path) for path in others)
    # A file that the title put first is as likely as the source that it displaced.
    by_rank = dict(zip(paths[:top], chances.values(), strict=False))
    passages = rank_passages(index, clues, by_rank, weights.passages)
    return ranking.model_copy(update={"further": further, "passages": passages})


def files_to_change(index: Index, query: Query, sources: Sequence[str]) -> list[str]:
    """The ranked sources, unless the issue is about something else or no source matches it."""
    certain, possible = _named_in_title(index, query.title)
    certain += _examples_named(index, query.title)
    subject = subject_of(query.title)
    if subject is not FileKind.SOURCE:
        certain += _best_of_kind(index, query, subject)[:LEADING_FILES]
    paths = [*certain, *sources[:2], *possible, *sources[2:]] or _best_of_kind(
        index, query, *FileKind
    )
    return list(dict.fromkeys(paths))


def _best_of_kind(index: Index, query: Query, *kinds: FileKind) -> list[str]:
    return [file.path for file in Companions(index, extract_clues(query), ()).of_kind(*kinds)]


def _named_in_title(index: Index, title: str) -> tuple[list[str], list[str]]:
    """The non-source files that the title names: those it surely means, and all of them.

    A bare `package.json` may be the reporter's own file, but `docs/install.md` is the repository's.
    """
    named = [
        path
        for path, confidence in locate_paths(index, extract_clues(Query(title=title)).paths).items()
        if confidence == 1 and index.kinds[path] is not FileKind.SOURCE and file_name(path) in title
    ]
    in_full = (path for path in named if "/" in path and path in title)
    docs = (path for path in named if index.kinds[path] is FileKind.DOCS)
    return [*in_full, *(path for path in docs if is_about_file(title, file_name(path)))], named


def _examples_named(index: Index, title: str) -> list[str]:
    """Examples whose class the title names. Some projects ship their add-ons as examples."""
    locator = locator_of(index)
    return [
        path
        for name in _CLASS_NAME.findall(title)
        if not files_defining(index, name)
        for path in locator.named(name)
        if index.kinds[path] is FileKind.EXAMPLE
        and is_code(path)
        and file_name(path).startswith(name)
    ][:LEADING_FILES]


def _reasons(index: Index, clues: Clues, signals: Signals, path: str) -> list[str]:
    if path not in signals.candidates and (kind := index.kinds[path]) is not FileKind.SOURCE:
        is_named = path in locate_paths(index, clues.paths)
        return [REASONS["mentioned"] if is_named else f"among the {kind} files that match best"]
    return list(_signal_reasons(index, clues, signals, path))[:MAX_REASONS] or ["a weak match"]


def _signal_reasons(index: Index, clues: Clues, signals: Signals, path: str) -> Iterator[str]:
    definitions = parsed_file(index, path).definitions
    named = dict.fromkeys(found.name for found in named_definitions(clues, definitions))
    for signal, reason in REASONS.items():
        minimum = (
            MIN_HISTORY_SCORE_FOR_REASON if signal in HISTORY_SIGNALS else MIN_SCORE_FOR_REASON
        )
        score = signals.scores[signal].get(path, 0.0)
        # That a file defines a name is a fact, however little it added to the score.
        if (score and named) if signal == "defines" else score >= minimum:
            yield reason.format(names=", ".join(list(named)[:MAX_NAMES]))
