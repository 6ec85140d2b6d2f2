"""The names in a command line: its targets, scripts, tests, paths and options."""

import re
from collections.abc import Iterator, Sequence

from app.names.library import PACKAGE_MANAGER_COMMANDS, TOOLS
from app.names.mentions import Name, NameKind
from app.names.spans import read_name

_QUOTED = r"\"[^\"]*\"|'[^']*'"
_COMMAND = re.compile(rf"(?:{_QUOTED}|<[\w -]+>|[^;|&])+")
_WORD = re.compile(rf"(?:{_QUOTED}|\S)+")
_PREFIX = re.compile(
    r"\s*(?:[$%>] +)?(?:(?:\w+=\S*|sudo|time|env|npx|(?:uv|poetry|pipenv|pdm) run|bundle exec) +)*"
)
_COMMENT_OR_REDIRECTION = re.compile(r"(?:^|\s)(?:#|\d?>|<\s).*")
_TARGET = re.compile(r"[A-Za-z_][\w:./-]*")
_OPTIONS_WITH_VALUES = {
    "make": {"-C", "-f", "-I", "--directory", "--file"},
    "just": {"-f", "-d", "--justfile", "--set"},
    "npm": {"-w", "-C", "-F", "--workspace", "--prefix", "--filter", "--dir", "--cwd"},
    "cargo": {"-p", "-F", "--package", "--features", "--target", "--manifest-path", "--profile"},
}
_RUNS_FILES = re.compile(
    r"python[\d.]*|pytest|node|deno|bun|ruby|rspec|php|phpunit|(ba|z)?sh|source|go|jest|vitest"
    r"|mocha|ava|tsx|ts-node|eslint|ruff|mypy|cat|npm|pnpm|yarn"
)
_TEST_OPTION = re.compile(r"(?:-run[= ]|-Dtest=|--tests[= ])['\"]?\^?([\w.#]+)")


def is_command(text: str) -> bool:
    words = _PREFIX.sub("", text, count=1).split()
    has_option = any(word.startswith("--") for word in words)
    return len(words) > 1 and (words[0] in TOOLS or words[0].startswith("./") or has_option)


def command_names(line: str) -> Iterator[Name]:
    for part in _COMMAND.findall(_COMMENT_OR_REDIRECTION.sub("", line.strip().lstrip(">"))):
        command = _PREFIX.sub("", part, count=1).strip()
        if words := list(_WORD.finditer(command)):
            yield from _task_names(command, words)
            yield from _argument_names([word[0] for word in words])


def _task_names(command: str, words: Sequence[re.Match[str]]) -> Iterator[Name]:
    def named(kind: NameKind, word: re.Match[str], detail: str = "") -> Iterator[Name]:
        if _TARGET.fullmatch(word[0]):
            yield Name(command[: word.end()], kind, word[0], detail)

    match words[0][0]:
        case "make" | "gmake":
            folder = re.search(r" (?:-C ?|--directory[= ])(\S+)", command)
            for word in _operands(words, "make"):
                yield from named(NameKind.MAKE_TARGET, word, folder[1] if folder else "")
        case "just":
            for word in _operands(words, "just")[:1]:
                yield from named(NameKind.JUST_RECIPE, word)
        case "npm" | "pnpm" | "yarn" | "bun" as manager:
            for word in _script(manager, _operands(words, "npm")):
                yield from named(NameKind.PACKAGE_SCRIPT, word, manager)
        case "cargo" if (operands := _operands(words, "cargo")) and operands[0][0] == "test":
            for word in operands[1:2]:
                yield from named(NameKind.TEST_FILTER, word)
        case "go" | "mvn" | "./mvnw" | "gradle" | "./gradlew":
            for test in _TEST_OPTION.findall(command):
                yield Name(test, NameKind.TEST_FILTER, test)


def _operands(words: Sequence[re.Match[str]], program: str) -> list[re.Match[str]]:
    operands = []
    for previous, word in zip(words, words[1:], strict=False):
        if word[0] == "--":
            break
        if word[0][0] not in "-+" and previous[0] not in _OPTIONS_WITH_VALUES[program]:
            operands.append(word)
    return operands


def _script(manager: str, operands: Sequence[re.Match[str]]) -> Sequence[re.Match[str]]:
    first = operands[0][0] if operands else ""
    if first in ("run", "run-script"):
        return [word for word in operands[1:2] if not re.search(r"/|\.[cm]?[jt]sx?$", word[0])]
    if manager in ("npm", "bun"):
        return operands[:1] if (manager, first) == ("npm", "test") else []
    return [] if first in PACKAGE_MANAGER_COMMANDS else operands[:1]


def _argument_names(words: Sequence[str]) -> Iterator[Name]:
    """A path counts only where it is run or tested: elsewhere it may be an output or a sample."""
    program = "" if words[0].startswith("-") else words[0]
    for previous, word in zip(["", *words], words, strict=False):
        name = read_name(word.strip("'\""))
        if name and name.kind is NameKind.OPTION and program not in TOOLS:
            yield name._replace(written=name.key, detail=program)
        elif name and name.kind is NameKind.PATH and "..." not in word:
            is_output = previous.startswith("-") and previous not in ("-q", "-v", "-x", "--")
            if not previous or (_RUNS_FILES.fullmatch(program) and not is_output):
                yield name
        elif name and ("unittest" in words or "runtests" in program) and "." in word:
            yield name
