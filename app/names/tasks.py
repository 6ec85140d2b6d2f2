"""Checks what a command runs: a `make` target, a package script, a `just` recipe or a test."""

import json
import re
from fnmatch import fnmatchcase
from functools import partial

from app.codesearch.file_kinds import file_name, folder_of
from app.codesearch.words import terms
from app.names.identifiers import nearest_words
from app.names.mentions import FOUND, Name, Verdict, closest, missing, segments, unchecked
from app.names.paths import normal_path
from app.names.repository import Repository, has_word

_MAKEFILE = r"(?:GNUm|[Mm])akefile(?:\..+)?|.+\.(?:mk|make)"
_MAKEFILE_GENERATOR = r"CMakeLists\.txt|Makefile\.(?:am|in|PL)|configure(?:\.ac)?"
# Sphinx's Makefile passes these on by a pattern, and people leave out that they run it in `docs`.
_SPHINX_TARGET = re.compile(r"html|linkcheck|doctest|latexpdf|epub|man|spelling")
_RULE = re.compile(r"^([^\s#:=][^#:=\n]*+)::?(?!:?=)", re.MULTILINE)
_INCLUDE = re.compile(r"^-?include +(\S+)", re.MULTILINE)
_RECIPE = re.compile(r"^(?:@?([\w-]++)[^:\n]*+:(?!=)|(?:alias|mod\??) +([\w-]+))", re.MULTILINE)


def check_make_target(name: Name, repository: Repository) -> Verdict:
    target, folder = name.key, normal_path(name.detail or ".").strip(".")
    if not repository.ending_in(folder) and not repository.hides(f"{folder}/Makefile"):
        folder = ""  # Such as the clone's own folder, or one that a build makes.
    files = repository.named(_MAKEFILE)
    here = [path for path in files if f"/{folder_of(path)}".endswith(f"/{folder}")]
    # With no folder given it may run in any, but only the top's patterns can excuse it.
    if folder and here:
        files = [*here, *(path for path in files if path.endswith(".mk"))]
    targets = {each for path in files for each in _targets(repository.text(path))}
    if target in targets:
        return FOUND
    top = [repository.text(path) for path in here]
    generators = [path for path in repository.named(_MAKEFILE_GENERATOR) if path.count("/") <= 1]
    is_generated = any(not folder_of(path) or not top for path in generators)
    if is_generated and _may_be_generated(target, repository):
        return unchecked("the Makefile is generated")
    if repository.hides(f"{folder}/Makefile".lstrip("/")):
        return unchecked("that Makefile is not read")
    if _SPHINX_TARGET.fullmatch(target):
        top = [repository.text(path) for path in files]
    if any(_may_compute(target, text, repository) for text in top):
        return unchecked("the Makefile computes some of its targets")
    plain = [each for each in targets if re.fullmatch(r"\w[\w/-]*", each)]
    reason = "no Makefile has that target" if files else "there is no Makefile"
    return missing(reason, lambda: tuple(f"make {each}" for each in closest(target, plain, 0.5)))


def _targets(makefile: str) -> list[str]:
    return " ".join(_RULE.findall(makefile.replace("\\\n", " "))).split()


def _may_be_generated(target: str, repository: Repository) -> bool:
    """CMake and Automake add standard targets, and one for each thing that the project builds."""
    standard = r"all|test|help|package|docs?|.*(?:clean|check|install|dist).*"
    return bool(re.fullmatch(standard, target) or repository.is_in_code(target))


def _may_compute(target: str, makefile: str, repository: Repository) -> bool:
    targets = _targets(makefile)
    patterns = [re.sub(r"%|\$[({].*[)}]", "*", t) for t in targets if "%" in t or "$" in t]
    is_listed = has_word(makefile, target) or target in repository.by_stem
    if any(fnmatchcase(target, p) and (is_listed or p != "*" or "%" in targets) for p in patterns):
        return True
    included = map(file_name, _INCLUDE.findall(makefile))
    return any(re.fullmatch(_MAKEFILE, f) and f not in repository.by_name for f in included)


def check_package_script(name: Name, repository: Repository) -> Verdict:
    texts = [repository.text(path) for path in repository.named(r"package\.json")]
    try:
        scripts = {each for text in texts for each in _scripts(text)}
    except ValueError:
        return unchecked("a package.json could not be read")
    if name.key in scripts:
        return FOUND
    if repository.hides("package.json"):
        return unchecked("that package.json is not read")
    # All but npm also run the programs of the dependencies.
    if name.detail != "npm" and any(has_word(text, name.key) for text in texts):
        return unchecked("it may be a dependency's program")
    return missing(
        "no package.json has that script" if texts else "there is no package.json",
        lambda: tuple(f"{name.detail} run {each}" for each in closest(name.key, scripts, 0.5)),
    )


def _scripts(manifest: str) -> list[str]:
    """Raises `ValueError` where scripts are there and cannot be read."""
    start = re.search(r'^\s{0,4}(?:\{.*?)?"scripts"\s*:\s*(?=\{)', manifest, re.MULTILINE)
    try:
        return list(json.JSONDecoder().raw_decode(manifest, start.end())[0]) if start else []
    except RecursionError:
        raise ValueError from None


def check_just_recipe(name: Name, repository: Repository) -> Verdict:
    texts = map(repository.text, repository.named(r"(?i:\.?justfile)|.+\.just"))
    recipes = {"".join(groups) for text in texts for groups in _RECIPE.findall(text)}
    if name.key.partition("::")[0] in recipes:
        return FOUND
    if repository.hides("justfile"):
        return unchecked("that justfile is not read")
    return missing(
        "no justfile has that recipe" if recipes else "there is no justfile",
        lambda: tuple(f"just {each}" for each in closest(name.key, recipes, 0.5)),
    )


def check_test_filter(name: Name, repository: Repository) -> Verdict:
    """A filter selects every test whose name holds it."""
    for part in segments(name.key):
        if part in repository.by_stem or part in repository.by_name:
            continue
        files = repository.index.files
        words = terms(part)
        # The last term is the whole name, and the one before it may be half a word.
        starts = (words[:-1] or words, words[:-2] or words)
        similar = [hit for each in starts for hit in files.hits(files.all_of("content", each), 60)]
        paths = [*repository.candidates(part), *(path for path, _ in similar)]
        if not any(part in repository.text(p) for p in paths if not repository.is_prose(p)):
            return missing("no test has that name", partial(nearest_words, part, repository))
    return FOUND
