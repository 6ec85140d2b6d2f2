"""The query and the result types of the code search."""

from enum import StrEnum

from pydantic import Field

from app.values import Value


class Passage(Value):
    """Some lines of a file, counted as in `LineRange`."""

    path: str
    start: int
    end: int


class LinkedCode(Value):
    """What an issue links to, where it now stands."""

    lines: tuple[Passage, ...] = ()
    files: tuple[str, ...] = ()
    """Linked without lines."""


class Query(Value):
    title: str
    body: str = ""
    comments: tuple[str, ...] = ()
    guidance: str = ""
    linked: LinkedCode = LinkedCode()


class FileKind(StrEnum):
    SOURCE = "source"
    TEST = "test"
    DOCS = "docs"
    CONFIGURATION = "configuration"
    CI = "ci"
    EXAMPLE = "example"
    VENDORED = "vendored"
    GENERATED = "generated"
    DATA = "data"


class SkipReason(StrEnum):
    """Why a file was not read. Each value completes the sentence "3 were ..."."""

    BINARY = "binary"
    TOO_LARGE = "over 1 MiB"
    SYMLINK = "symlinks"
    SUBMODULE = "submodules"
    LFS_POINTER = "LFS pointers"
    CREDENTIALS = "credential files"
    HIDDEN = "hidden by policy"
    UNREADABLE = "unreadable"


class IndexCoverage(Value):
    indexed: int = 0
    skipped: dict[SkipReason, int] = {}  # noqa: RUF012 - pydantic copies defaults

    @property
    def note(self) -> str:
        total = self.indexed + sum(self.skipped.values())
        searched = f"Searched {self.indexed:,} of {total:,} files."
        causes = ", ".join(f"{cause} ({count:,})" for cause, count in self.skipped.items())
        return f"{searched} Skipped: {causes}." if causes else searched


class LineRange(Value):
    """Counted from 1, with both ends included. Only a line feed ends a line."""

    start: int
    end: int


class Symbol(Value):
    path: str
    name: str
    kind: str
    """`function`, `class`, `type`, `module` or `variable`."""
    start: int
    end: int
    parent: str | None = None

    @property
    def qualified_name(self) -> str:
        return f"{self.parent}.{self.name}" if self.parent else self.name


class Use(Value):
    """A line of code that refers to a definition."""

    path: str
    line: int
    within: tuple[Symbol, ...] = ()
    """The definitions around the line, the innermost last."""
    is_test: bool = False
    is_declaration: bool = False
    """An import, an export or a prototype: it has the name, but calls nothing."""


class Companion(Value):
    """A file that changed in `together` of the last `changes` commits on the file `of`."""

    path: str
    of: str
    together: int
    changes: int


class Companions(Value):
    files: tuple[Companion, ...] = ()
    searched: int = 0
    """How many commits the history has."""


class RankedFile(Value):
    path: str
    kind: FileKind = FileKind.SOURCE
    ranges: tuple[LineRange, ...] = ()
    """The lines most worth reading, best first."""
    symbols: tuple[Symbol, ...] = ()
    reasons: tuple[str, ...] = ()


class CommitSummary(Value):
    """A commit as it may be shown: it names no hidden path."""

    id: str
    date: str
    message: str
    paths: tuple[str, ...]
    """The first few of the files that it changed."""
    path_count: int


class RelatedCommits(Value):
    resembling: tuple[CommitSummary, ...] = ()
    latest: dict[str, tuple[CommitSummary, ...]] = {}  # noqa: RUF012 - pydantic copies defaults
    """The last commits on each leading file."""


class FileHistory(Value):
    commits: tuple[CommitSummary, ...]
    total: int
    """How many of the `searched` commits changed the path."""
    searched: int
    note: str = ""


class Ranking(Value):
    files: tuple[RankedFile, ...] = ()
    """The files most likely to change, best first."""
    tests: tuple[RankedFile, ...] = ()
    docs: tuple[RankedFile, ...] = ()
    configuration: tuple[RankedFile, ...] = ()
    conventions: tuple[RankedFile, ...] = ()
    """Agent instructions, contribution guides and build manifests."""
    repository_map: str = ""
    coverage: IndexCoverage = IndexCoverage()
    history_note: str = ""
    """A sentence on the commit history, if some or all of it was not read."""
    commits: RelatedCommits = Field(RelatedCommits(), exclude=True)
    """For a prompt: the earlier commits that are worth showing."""
    further: tuple[RankedFile, ...] = Field((), exclude=True)
    """For a prompt: the candidates after `files`, with only their main definitions."""
    passages: tuple[Passage, ...] = Field((), exclude=True)
    """For a prompt: the code that is worth showing, the most for its length first."""
