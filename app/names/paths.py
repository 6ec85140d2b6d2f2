"""Checks a path, and the lines or the symbol that follow it."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import partial
from itertools import accumulate

from app.codesearch.file_kinds import extension, file_name, folder_of, is_code
from app.codesearch.results import SkipReason
from app.domain.names import NameStatus
from app.names.mentions import FOUND, Name, Verdict, closest, missing, segments, unchecked
from app.names.repository import Repository, has_word

MAX_MATCHES_READ = 20
_HOME_FOLDER = re.compile(r"/(?:Users|home|workspaces?)/|~/")
_OUTSIDE = re.compile(r"[/~$]|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|in)/|\.git/")
_BUILD_OUTPUT = re.compile(r"(^|/)(build|dist|target|out|node_modules|\.?venv|coverage|tmp)/")


def normal_path(written: str) -> str:
    path = posixpath.normpath(written.replace("\\", "/"))
    return re.sub(r"^(?:\.\.\.?/|@/?)+", "", path)


def check_path(name: Name, repository: Repository) -> Verdict:
    path = _inside_checkout(normal_path(name.key), repository)
    if repository.hides(path):
        return unchecked("such paths are not read")
    if matches := _matches(path, name.key, repository):
        return _check_detail(name, matches, repository)
    is_one_word = "/" not in path and not name.key.endswith("/") and not name.is_code
    if is_one_word and _is_suffix_or_member(path, repository):
        return FOUND
    if reason := _why_absent(path, repository):
        return unchecked(reason)
    if not name.is_code and repository.is_in_code(path):
        # Such as `res.json`, or a file that the program makes when it runs.
        return FOUND if is_one_word else unchecked("no such file is stored, but code names it")
    if not (name.is_code or _is_plainly_a_path(path, name.key, repository)):
        return unchecked("it may not be a path in the repository")
    return missing("there is no such file or folder", lambda: _nearest(path, repository))


def _inside_checkout(path: str, repository: Repository) -> str:
    """Agents write absolute paths, and links start at `/`."""
    parts = path.split("/")
    starts = range(2, len(parts)) if _HOME_FOLDER.match(path) else [1] if not parts[0] else []
    tails = ["/".join(parts[start:]) for start in starts]
    inside = (
        t for t in tails if repository.has(t) or (is_code(t) and repository.has(folder_of(t)))
    )
    return next(inside, path)


def _matches(path: str, written: str, repository: Repository) -> list[str]:
    if repository.has(path):
        return [path]
    if "*" in path:
        pattern = f"*{path.replace('**/', '*')}"
        return [each for each in repository.index.kinds if fnmatchcase(each, pattern)][:1]
    if written.endswith("/"):
        return repository.ending_in(path)
    # TypeScript is imported as `.js`, an import may leave out the extension, and a template is
    # known by the name of what it makes.
    typed = re.sub(r"\.([cm]?)js(x?)$", r".\1ts\2", path) if written.startswith(".") else path
    modules = [p for p in repository.by_stem.get(file_name(path), []) if f"/{path}." in f"/{p}"]
    return repository.ending_in(path) or repository.ending_in(typed) or modules


def _is_suffix_or_member(word: str, repository: Repository) -> bool:
    """`.d.ts` and `Renderer.html` look like the names of files."""
    if repository.defines(word):
        return True
    is_suffix = word.startswith(".") or word == "d.ts"
    return is_suffix and any(name.endswith(f".{word.lstrip('.')}") for name in repository.by_name)


def _why_absent(path: str, repository: Repository) -> str | None:
    folders = accumulate(path.split("/"), posixpath.join)
    if _OUTSIDE.match(path):
        return "it is outside the repository"
    if re.search(r"[*$]|\.\.\.", path):
        return "it is a pattern"
    if {repository.skipped.get(f) for f in folders} & {SkipReason.SUBMODULE, SkipReason.SYMLINK}:
        return "it is in a submodule or behind a link"
    is_output = _BUILD_OUTPUT.search(f"{path}/") and not repository.has(folder_of(path))
    if is_output or repository.ignores(path):
        return "such files are not committed"
    return None


def _is_plainly_a_path(path: str, written: str, repository: Repository) -> bool:
    """`text/html`, `origin/main` and a user's `settings.json` are not."""
    if "/" not in path and "/" not in written:
        is_like_ours = extension(path) in repository.extensions
        return is_like_ours and (is_code(path) or bool(closest(path, repository.by_name, 0.8)))
    starts_inside = repository.has(path.partition("/")[0]) or repository.ending_in(folder_of(path))
    if not extension(path):
        is_marked = written.endswith("/") or path.count("/") > 1
        return bool(starts_inside and is_marked) or (written[:2], written[-1]) == ("./", "/")
    is_source = is_code(path) and extension(path) in repository.extensions
    top = path.partition("/")[0]
    is_misspelt = any(map(repository.has, (f"{top}s", top.removesuffix("s"))))  # `docs` for `doc`
    return bool(starts_inside or is_source or is_misspelt or repository.ending_in(file_name(path)))


def _check_detail(name: Name, matches: list[str], repository: Repository) -> Verdict:
    if not (detail := name.detail):
        return FOUND
    files = [path for path in matches if path in repository.index.kinds]
    if not files:
        return unchecked("the file is there, but it is not read")
    if name.has_lines:
        return _check_lines(name, max(repository.index.line_counts[path] for path in files))
    if not is_code(files[0]):
        return FOUND
    texts = [repository.text(path) for path in files[:MAX_MATCHES_READ]]
    for word in segments(detail.replace(":", ".")):
        if not any(has_word(text, word) for text in texts):
            defined = [each.name for each in repository.outline(files[0])]
            return missing(f"the file has no {word}", partial(closest, word, defined))
    return FOUND


def _check_lines(name: Name, line_count: int) -> Verdict:
    for lines in re.sub(r":\d+", "", name.detail).split(","):  # A second colon leads to a column.
        numbers = [int(number) for number in re.findall(r"\d+", lines)]
        if max(numbers) > line_count:
            # For "line 90 of `a.py`" the fault's subject is only the path.
            line = f"there is no line {max(numbers)}, as " if name.written == name.key else ""
            reason = f"{line}the file ends at line {line_count}"
            return Verdict(NameStatus.MISSING, reason, tuple, False)
        if numbers != sorted(numbers) or not numbers[0]:
            return Verdict(NameStatus.MISSING, "that is no range of lines", tuple, False)
    return FOUND


def _nearest(path: str, repository: Repository) -> tuple[str, ...]:
    """Names are compared without their extensions, which would make any two look alike."""
    name, by_name = file_name(path), repository.by_name
    if name in by_name:
        return closest(path, by_name[name], 0)
    stem, suffix = posixpath.splitext(name)
    parts = list(map(posixpath.splitext, by_name))
    stems = [each for each, its_suffix in parts if its_suffix == suffix]
    beside = [s for s in stems if repository.has(posixpath.join(folder_of(path), s + suffix))]
    names = ["".join(each) for each in parts if each[0].lower() == stem.lower()]
    names += [each + suffix for each in (*closest(stem, beside, 0.55), *closest(stem, stems, 0.7))]
    return closest(path, {each for similar in names for each in by_name[similar]}, 0)
