"""Tells a repository's own names from those of the packages and programs that it uses."""

import re
from collections import Counter

from app.codesearch.file_kinds import is_code
from app.codesearch.words import terms
from app.names.library import TOOLS
from app.names.repository import Repository

FILES_SAMPLED = 10
MEMBERS_SAMPLED = 12
MIN_SHARE_OF_OWN_MEMBERS = 0.6
MAX_FILES_NAMING_A_STRANGER = 3
_PROGRAM_DECLARATION = (
    r"^\s*\"?name\"? ?[:=] ?[\"']?{0}[\"']?,?\s*$|^module \S*/{0}$|^project\( ?{0}\b"
    r"|^\s*[\"']?{0}\"? ?[:=] ?\"?[\w./]+[/:]\w|^bin_PROGRAMS .*\b{0}\b"
)


def is_dependency(name: str, repository: Repository) -> bool:
    """Whether a manifest or an import has it, and no file or folder here is called so."""
    if name in repository.by_stem or name in repository.by_name:
        return False
    word = re.escape(name).replace("_", "[-_]")
    listed = re.compile(rf"(?mi)(?:^\s*|[\"'/>@]){word}(?:$|[\"'<>=~!\[;/]| [=<>v]|\.workspace)")
    if any(listed.search(text) for text in repository.manifests):
        return not is_own_program(name, repository)
    imported = re.compile(
        rf"^[ \t]*(?:(?:import|from|use|using)\b.*\b{word}\b|{word} \"|\"[\w./-]*\b{word}\"$"
        rf"|(?:const|let|var) {word} = require\()",
        re.MULTILINE,
    )
    return any(imported.search(text) for text in _code_with(name, repository))


def is_own_program(program: str, repository: Repository) -> bool:
    """A script that has no options of its own passes them on to another program."""
    if (path := program.removeprefix("./")) in repository.index.kinds:
        return bool(
            re.search(
                r"add_argument|\.option\(|^\s*(-\w\|)?--[\w-]+\)", repository.text(path), re.M
            )
        )
    name = program.rpartition("/")[2]
    declared = re.compile(_PROGRAM_DECLARATION.format(re.escape(name)), re.MULTILINE)
    return bool(repository.ending_in(f"cmd/{name}")) or any(
        declared.search(text) for text in repository.manifests
    )


def is_other_project(word: str, repository: Repository) -> bool:
    """For the word in "clap's `ArgGroup`" or "`find_by` in Rails"."""
    name, files = word.lower(), repository.index.files
    if not terms(name) or repository.defines(word) or is_own_program(name, repository):
        return False
    is_rare = files.frequency("content", terms(word)[-1]) <= MAX_FILES_NAMING_A_STRANGER
    return name in TOOLS or (word[0].isupper() and is_rare) or is_dependency(name, repository)


def has_prefix_of_a_header(word: str, repository: Repository) -> bool:
    """C libraries start their names alike, as `<curl/curl.h>` does with `curl_easy_init`."""
    prefix = word.partition("_")[0].lower()
    if len(prefix) < 3 or prefix == word or repository.extensions.isdisjoint({"c", "cc", "cpp"}):
        return False
    included = re.compile(rf"#\s*include <({re.escape(prefix)}[\w/]*\.h)>")
    headers = (each for text in _code_with(prefix, repository) for each in included.findall(text))
    return any(not repository.ending_in(header) for header in headers)


def holds_own_type(variable: str, member: str, repository: Repository) -> bool:
    """Whether most of what the code uses on variables of this name is defined in the repository."""
    files = repository.index.files
    query = files.any_of("content", dict.fromkeys(terms(variable) or terms(member), 1.0))
    paths = [path for path, _ in files.hits(query, FILES_SAMPLED * 3, files.ranked())]
    word = re.escape(variable)
    use = re.compile(rf"{word}(?<!\w{word})(?:\??\.|->)([A-Za-z_]\w+)")
    counts = Counter(each for path in paths for each in set(use.findall(repository.text(path))))
    members = [each for each, _ in counts.most_common(MEMBERS_SAMPLED)]
    own = sum(map(repository.defines, members))
    return own > 1 and own >= MIN_SHARE_OF_OWN_MEMBERS * len(members)


def _code_with(name: str, repository: Repository) -> list[str]:
    paths = filter(is_code, repository.candidates(name, FILES_SAMPLED))
    return [repository.text(path) for path in paths]
