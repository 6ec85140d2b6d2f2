"""For each reader: its usual input, its worst shapes, and inputs past its limits."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.limits.inputs import (
    CONSOLE_PASTE,
    SPARSE_TABLE,
    Input,
    code,
    hiding,
    modules,
    patches,
    prose,
    referring_to,
    repeated,
)
from bench.limits.rules import Expected

LONGEST_TEXT = 65_000
"""About the characters that GitHub takes in an issue or a comment."""
MOST_BYTES = 262_000
"""About the bytes that its API takes."""
MEBIBYTE = 1024**2
TOO_COMPLEX = Expected(words="too complex to read")
OLDER_COMMENTS = Expected(words="older comments")
INVALID_POLICY = Expected("refused", "invalid-policy")
TOO_LARGE = Expected("failed", "repository-too-large")


@dataclass(frozen=True)
class Shape:
    name: str
    size: int
    make: Callable[[int], Input]
    expected: Expected = Expected()  # noqa: RUF009
    grows: bool = True
    """Whether it is also tried at a tenth of its size."""
    is_stopped: bool = False
    """Whether it is also tried with a deadline, and with a cancel."""


def past(name: str, size: int, make: Callable[[int], Input], expected: Expected) -> Shape:
    return Shape(f"past the limit: {name}", size, make, expected, grows=False)


def issue_of(unit: str) -> Callable[[int], Input]:
    return lambda size: Input(issue=repeated(unit, size))


def comment_of(unit: str) -> Callable[[int], Input]:
    return lambda size: Input(below_command=repeated(unit, size))


def thread_of(unit: str, characters: int) -> Callable[[int], Input]:
    return lambda size: Input(comments=[repeated(unit, characters)] * size)


def file_of(unit: str, name: str = "src/fetch.py") -> Callable[[int], Input]:
    return lambda size: Input(files={name: repeated(unit, size)})


def wildcards(entries: int) -> Input:
    return Input(policy=hiding("**/*a*{b,c,d}*e*/**/*f*{n}*", entries), files=modules(1_000, ""))


def aliases(levels: int) -> Input:
    lines = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(levels))
    return Input(policy="a0: &a0 [x]\n" + "".join(lines))


READERS = {
    "issue": [
        Shape("usual", 30_000, lambda size: Input(issue=prose(size))),
        Shape("checkboxes", LONGEST_TEXT, issue_of("- [ ] Do {n}\n"), is_stopped=True),
        Shape("open brackets and tags", LONGEST_TEXT, issue_of("[a](<b `c <d e='")),
        Shape("paths and names", LONGEST_TEXT, issue_of("`a{n}.b()` src/c{n}.py:1 ")),
        past("sparse tables", LONGEST_TEXT, issue_of(SPARSE_TABLE), TOO_COMPLEX),
        past("length", MOST_BYTES, issue_of("word{n} "), Expected("failed", "issue-too-long")),
    ],
    "comment": [
        Shape("usual", 5_000, lambda size: Input(below_command=prose(size))),
        Shape("mail headers", LONGEST_TEXT, comment_of("To: a{n}\n"), is_stopped=True),
        Shape("slash words", LONGEST_TEXT, comment_of("/word{n}\n\n")),
        Shape("delivery of 25 MB", 250_000, lambda size: Input(listed_in_delivery=size)),
        past("console paste", 30_000, comment_of(CONSOLE_PASTE), Expected("refused", "too many")),
        past("length", 300_000, comment_of("word "), Expected("ignored", "is longer than")),
        past(
            "delivery",
            300_000,
            lambda size: Input(listed_in_delivery=size),
            Expected("ignored", "25 MB at most"),
        ),
    ],
    "thread": [
        Shape("usual", 200, lambda size: Input(comments=[prose(600)] * size)),
        Shape("short comments", 5_000, thread_of("+1", 2)),
        Shape("dense lists", 100, thread_of("- a [b](c) <i>d</i>\n", 10_000), is_stopped=True),
        Shape("sparse tables", 40, thread_of(SPARSE_TABLE, 20_000), TOO_COMPLEX),
        Shape("console pastes", 30, thread_of(CONSOLE_PASTE, 30_000), TOO_COMPLEX),
        past("longest comments", 400, thread_of("𝕒𝕓𝕔 ", LONGEST_TEXT), OLDER_COMMENTS),
        past("a page of 32 MB", 100, thread_of('"', 160_000), OLDER_COMMENTS),
        past("a page over 32 MB", 100, thread_of('"', MOST_BYTES), OLDER_COMMENTS),
        past("comments", 12_000, thread_of("+1", 2), OLDER_COMMENTS),
    ],
    "references": [
        Shape("usual", 30, lambda size: referring_to([prose(3_000)] * size)),
        Shape(
            "dense issues",
            30,
            lambda size: referring_to([repeated("- a [b](c) <i>d</i>\n", LONGEST_TEXT)] * size),
            is_stopped=True,
        ),
        Shape("large pull requests", 30, lambda n: referring_to([patches(3_000, code(5_000))] * n)),
        past("number", LONGEST_TEXT, issue_of("see #{n} "), Expected(words="limit of 30 refer")),
    ],
    "pull-request": [
        Shape("usual", 100, lambda size: Input(checked=patches(size, code(2_000)))),
        Shape("many files", 3_000, lambda n: Input(checked=patches(n, code(600))), is_stopped=True),
        Shape("short lines", 40, lambda size: Input(checked=patches(size, "\n" * 49_000))),
        Shape("like secrets", 40, lambda n: Input(checked=patches(n, "token=a1" * 12_000))),
        past(
            "diffs",
            300,
            lambda size: Input(checked=patches(size, code(200_000))),
            Expected(words="only part or none of the diff"),
        ),
        past("files", 3_100, lambda n: Input(checked=patches(n, "a")), Expected(words="3,000")),
    ],
    "policy": [
        Shape("usual", 100, lambda size: Input(policy=hiding("private{n}/", size))),
        Shape("wildcards", 150, wildcards, is_stopped=True),
        past("wildcards", 500, wildcards, INVALID_POLICY),
        past("length", 70_000, lambda size: Input(policy=repeated("# a\n", size)), INVALID_POLICY),
        past(
            "entries", 30_000, lambda n: Input(policy=f"hidden_paths: [{'1,' * n}]"), INVALID_POLICY
        ),
        past("aliases", 12, aliases, INVALID_POLICY),
        past("nesting", 30_000, lambda size: Input(policy="a: " + "[" * size), INVALID_POLICY),
        past("braces", 50, lambda size: Input(policy=hiding("{a,b}" * size, 1)), INVALID_POLICY),
    ],
    "source-file": [
        Shape("usual", 200_000, lambda size: Input(files={"src/fetch.py": code(size)})),
        Shape("comment lines", MEBIBYTE, file_of("# fetch\n"), is_stopped=True),
        Shape("open brackets", MEBIBYTE, file_of("fetch([{", "src/fetch.ts")),
        Shape("one line", MEBIBYTE, file_of("function fetch{n}(){};", "src/fetch.js")),
        past("length", 20 * MEBIBYTE, file_of("a = {n}\n"), Expected(words="over 1 MiB")),
    ],
    "repository": [
        Shape(
            "usual", 3_000, lambda size: Input(files=modules(size, code(3_000))), is_stopped=True
        ),
        Shape("tiny files", 100_000, lambda size: Input(copies=(size, 10, 8))),
        Shape("long names", 10_000, lambda size: Input(copies=(size, 10, 250))),
        past(
            "files", 301_000, lambda n: Input(copies=(n, 10, 8)), Expected("failed", "too-many-f")
        ),
        past("list of files", 200_000, lambda size: Input(copies=(size, 10, 250)), TOO_LARGE),
        past("bytes", 5_000, lambda size: Input(copies=(size, MEBIBYTE, 8)), TOO_LARGE),
    ],
}
