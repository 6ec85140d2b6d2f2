"""What a trial puts on GitHub before its command, and the texts that it is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

Patches = Mapping[str, str]

PARAGRAPH = (
    "When the host is down, `fetch` in src/client.py tries again and again. See run {n}."
    "\n\n- It should **give up** in the end\n- It must say why\n\n```\nattempt {n} failed\n```\n\n"
)
FUNCTION = '''def fetch_{n}(url, tries={n}):
    """Fetch a page, and try again."""
    for _ in range(tries):
        if reply := attempt_{n}(url):
            return reply


'''
SPARSE_TABLE = f"{'|a' * 250}\n{'|-' * 250}\n" + "a\n" * 250 + "\n"
CONSOLE_PASTE = ">>> x\n>>>\noutput\n"


@dataclass(frozen=True)
class Input:
    issue: str = "`fetch` retries for ever."
    below_command: str = ""
    comments: Sequence[str] = ()
    """Members and strangers take turns."""
    references: Sequence[str | Patches] = ()
    """The text of an issue, or the files of a pull request. They are numbered from 2."""
    checked: Patches | None = None
    """With this, the command is `/plan-check` of a pull request with these files."""
    policy: str = ""
    files: Mapping[str, str] = field(default_factory=dict)
    copies: tuple[int, int, int] | None = None
    """A repository of one file's copies: how many, the file's bytes, and the length of a name."""
    listed_in_delivery: int = 0
    """This many repositories are added to the delivery, as in GitHub's largest ones."""


def repeated(unit: str, characters: int) -> str:
    """Whole units, each with its own number in the place of `{n}`."""
    parts, length = [], 0
    for number in count(1):
        parts.append(unit.replace("{n}", str(number)))
        if (length := length + len(parts[-1])) > characters:
            break
    return "".join(parts[:-1])


def prose(characters: int) -> str:
    return repeated(PARAGRAPH, characters)


def code(characters: int) -> str:
    return repeated(FUNCTION, characters)


def modules(files: int, text: str) -> dict[str, str]:
    return {f"src/part{n // 50}/module{n}.py": f"# Module {n}\n{text}" for n in range(files)}


def patches(files: int, text: str) -> Patches:
    lines = text.splitlines()
    patch = f"@@ -0,0 +1,{len(lines)} @@\n" + "\n".join(f"+{line}" for line in lines)
    return dict.fromkeys(["src/client.py", *modules(files - 1, "")], patch)


def referring_to(references: Sequence[str | Patches]) -> Input:
    issue = " ".join(f"See #{2 + n}." for n in range(len(references)))
    return Input(issue=issue, references=references)


def hiding(pattern: str, entries: int) -> str:
    lines = (f'  - "{pattern.replace("{n}", str(n))}"\n' for n in range(entries))
    return "hidden_paths:\n" + "".join(lines)
