"""python -m bench.names CLONE... [--commits 10] [--faults 10] [--details]"""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

import typer

from app.codesearch.file_kinds import extension, kind_of
from app.codesearch.results import FileKind
from app.codesearch.snapshots.git import Git
from app.codesearch.workspace import Workspace, Workspaces
from app.domain.names import CheckedName, NameStatus
from app.names import check_names
from app.planning.checks.callers import refute_callers
from bench.names.callers import caller_claims
from bench.names.faults import Planter
from bench.names.prose import check_message, commit_messages, contributor_docs
from bench.names.tally import DOCS, MESSAGES, Tally

CACHE = Path(tempfile.gettempdir(), "groundplan-names")
_LANGUAGES = {
    "c": "C",
    "cc": "C++",
    "cpp": "C++",
    "go": "Go",
    "java": "Java",
    "js": "JavaScript",
    "py": "Python",
    "rs": "Rust",
    "ts": "TypeScript",
}


def main(
    clones: list[Path],
    commits: int = 10,
    faults: int = 10,
    seed: int = 1,
    details: bool = False,
    cache: Path = CACHE,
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
        tally.language = _language(workspace)
        docs = await contributor_docs(workspace)
        for path, text in docs.items():
            tally.add(DOCS, path, text, *await check_names([text], workspace))
        texts = [*docs.values(), *messages.values()]
        await _measure_faults(workspace, texts, tally, faults, seed)
    for commit, message in messages.items():
        names = await check_message(workspaces, clone, commit, message)
        tally.add(MESSAGES, commit[:8], message, names)


def _language(workspace: Workspace) -> str:
    sources = (path for path in workspace.paths if kind_of(path, "") is FileKind.SOURCE)
    counts = Counter(filter(None, (_LANGUAGES.get(extension(path)) for path in sources)))
    return max(counts, key=counts.__getitem__, default="Other")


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
    counts = Counter[str]()
    async for claim in caller_claims(workspace, planter.symbols):
        group = "true caller" if claim.is_true else "hidden caller"
        counts[group] += 1
        if counts[group] <= count:
            refutation = await refute_callers(claim.text, workspace)
            status = NameStatus.MISSING if refutation else NameStatus.FOUND
            result = CheckedName(name=claim.text, status=status, line=1, reason=refutation or "")
            tally.add(group, "planted", "", [result])


if __name__ == "__main__":
    typer.run(main)
