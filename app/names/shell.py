"""The names in a command line: its targets, scripts, tests, paths and options."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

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
_CHANGE_OF_FOLDER = re.compile(r"(?:^|[ (;&])cd +([\w./-]+)")
_TARGET = re.compile(r"[A-Za-z_][\w:./-]*")
_OPTIONS_WITH_VALUES = {
    "make": {"-C", "-f", "-I", "--directory", "--file"},
    "just": {"-f", "-d", "--justfile", "--set"},
    "npm": {"-w", "-C", "-F", "--workspace", "--prefix", "--filter", "--dir", "--cwd"},
    "cargo": {
        *("-p", "-F", "-j", "--package", "--features", "--target", "--manifest-path", "--profile"),
        *("--test", "--bin", "--example", "--bench", "--exclude", "--jobs"),
    },
}
_RUNS_FILES = re.compile(
    r"python[\d.]*|pytest|node|deno|bun|ruby|rspec|php|phpunit|(ba|z)?sh|source|go|jest|vitest"
    r"|mocha|ava|tsx|ts-node|eslint|ruff|mypy|cat|npm|pnpm|yarn"
)
_RUNS_TEST_FILES = re.compile(r"(?:python[\d.]* -m )?pytest |(?:ava|mocha|rspec|phpunit|go test) ")
_TEST_OPTION = re.compile(r"(?:-run[= ]|-Dtest=|--tests[= ])['\"]?[\^(]*([\w.#|]+)")
_PYTEST_FILTER = re.compile(r"\bpytest .*?(?<= )-k ['\"]?(test_\w+)['\"]?(?: -| \S+[/.]|$)")
_TAKES_NO_VALUE = re.compile(
    r"-(?:[qvxs]+|r[aA]|race|short|cover)"
    r"|--(?:verbose|quiet|silent|serial|watch|run|test|check|fix|strict|exitfirst|lf|pdb|no-\S+)?"
    r"|.*=.*"
)
_OPTION_VALUE = re.compile(r"(?:(?<=\s)(--?[\w-]++) |(?<=\s)--?[\w-]++=|> ?)(?=([\w./-]++))")
_OWN_ARGUMENTS = re.compile(r"cargo run\b.*? -- |go run \.\S* ")


def is_command(text: str) -> bool:
    words = _PREFIX.sub("", text, count=1).split()
    has_option = any(word.startswith("--") for word in words)
    return len(words) > 1 and (words[0] in TOOLS or words[0].startswith("./") or has_option)


def option_values(text: str) -> list[str]:
    """The files that commands are given to write, as `report.md` is in `--output report.md`."""
    given = _OPTION_VALUE.findall(text)
    return [value for option, value in given if not _TAKES_NO_VALUE.fullmatch(option)]


def folder_after(line: str, folder: str) -> str:
    return ([folder, *_CHANGE_OF_FOLDER.findall(line)])[-1]


def command_names(line: str, folder: str = "") -> Iterator[Name]:
    """`folder` is where an earlier `cd` led."""
    for part in _COMMAND.findall(_COMMENT_OR_REDIRECTION.sub("", line.strip().lstrip(">"))):
        command = _PREFIX.sub("", part, count=1).strip()
        if words := list(_WORD.finditer(command)):
            folder = folder_after(command, folder)
            yield from _task_names(command, words, folder)
            if run := _OWN_ARGUMENTS.match(command):
                options = filter(None, map(read_name, _WORD.findall(command[run.end() :])))
                yield from (each for each in options if each.kind is NameKind.OPTION)
                command = run[0]
            yield from _argument_names(command)


def _task_names(command: str, words: Sequence[re.Match[str]], folder: str) -> Iterator[Name]:
    kind, tasks, detail = _tasks(command, words, folder)
    for word in tasks:
        if _TARGET.fullmatch(word[0]):
            yield Name(command[: word.end()], kind, word[0], detail)
    if words[0][0].removeprefix("./") in ("go", "mvn", "mvnw", "gradle", "gradlew"):
        for test in " ".join(_TEST_OPTION.findall(command)).replace("|", " ").split():
            yield Name(test, NameKind.TEST_FILTER, test)
    yield from (Name(test, NameKind.TEST_FILTER, test) for test in _PYTEST_FILTER.findall(command))


def _tasks(
    command: str, words: Sequence[re.Match[str]], folder: str
) -> tuple[NameKind, Sequence[re.Match[str]], str]:
    match words[0][0]:
        case "make" | "gmake":
            given = re.search(r" (?:-C ?|--directory[= ])(\S+)", command)
            return NameKind.MAKE_TARGET, _operands(words, "make"), given[1] if given else folder
        case "just":
            return NameKind.JUST_RECIPE, _operands(words, "just")[:1], ""
        case "npm" | "pnpm" | "yarn" | "bun" as manager:
            return NameKind.PACKAGE_SCRIPT, _script(manager, _operands(words, "npm")), manager
        case "cargo" if (operands := _operands(words, "cargo")) and operands[0][0] == "test":
            files = [word for previous, word in pairwise(words) if previous[0] == "--test"]
            return NameKind.TEST_FILTER, [*files, *operands[1:2]], ""
    return NameKind.TEST_FILTER, [], ""


def _operands(words: Sequence[re.Match[str]], program: str) -> list[re.Match[str]]:
    operands = []
    for previous, word in pairwise(words):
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


def _argument_names(command: str) -> Iterator[Name]:
    """A path counts only where it is run or tested: elsewhere it may be an output or a sample."""
    words: list[str] = _WORD.findall(command)
    program = "" if words[0].startswith("-") else words[0]
    is_script = re.fullmatch(r"python[\d.]*|node|(?:ba)?sh", program) and "." in "".join(words[1:2])
    owner = words[1] if is_script else program
    for previous, word in zip(["", *words], words, strict=False):
        name = read_name(word.strip("'\"").removesuffix("..." if program == "go" else ""))
        if name and name.kind is NameKind.OPTION:
            yield name._replace(written=name.key, detail=owner)
        elif name and name.kind is NameKind.PATH and "..." not in name.key:
            is_output = previous.startswith("-") and not _TAKES_NO_VALUE.fullmatch(previous)
            if not previous or (_RUNS_FILES.fullmatch(program) and not is_output):
                is_package = program == "go" and not name.key.startswith(".")
                yield name._replace(
                    is_code=bool(_RUNS_TEST_FILES.match(command)) and not is_package
                )
        elif name and ("unittest" in words or "runtests" in owner) and "." in word:
            yield name
