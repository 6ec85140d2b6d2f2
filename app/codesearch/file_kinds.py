"""Classifies a file as source, test, docs and so on, by each ecosystem's naming conventions."""

import re

from app.codesearch.file_types import (
    FileType,
    extensions_of,
    is_plainly_data,
    reads_like_code,
    type_of,
)
from app.codesearch.results import FileKind


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CODE = extensions_of(FileType.CODE)
PROSE = extensions_of(FileType.PROSE)
MANIFESTS = _word_set(
    """pyproject.toml setup.py setup.cfg package.json deno.json go.mod cargo.toml pom.xml
    build.gradle build.gradle.kts build.sbt gemfile composer.json cmakelists.txt meson.build
    makefile justfile mix.exs package.swift pubspec.yaml"""
)

_CI = re.compile(
    r"^\.(github/(workflows|actions)|circleci|buildkite|ci|woodpecker)/"
    r"|^(\.gitlab-ci|\.travis|\.?appveyor|\.drone|\.cirrus|azure-pipelines[^/]*)\.ya?ml$|^Jenkinsfile$"
)
_VENDORED = re.compile(
    r"(^|/)(_?vendor(ed)?|third[-_]?party|3rd[-_]?party|node_modules|bower_components"
    r"|site-packages|Godeps|(?-i:Pods)|\.yarn)/",
    re.IGNORECASE,
)
# A package manager filled these folders. The last is Go's, whose packages start with a domain.
_INSTALLED = re.compile(
    r"(^|/)(node_modules|bower_components|site-packages|Godeps|Pods|\.yarn|vendor/\w+\.[\w.]+)/"
)
_GENERATED = re.compile(
    r"(^|/)(_*generated_*|[^/]+\.egg-info|\.ipynb_checkpoints)/"
    r"|^(_build|build/lib)/|(^|/)dist/(?!.*\.(go|rs|py)$)"
    r"|\.(min|bundle|umd)\.(js|css)$|\.(map|lock|pb\.(go|cc|h)|pb\.gw\.go|[dD]esigner\.cs)$"
    r"|_pb2(_grpc)?\.pyi?$|[._]generated\.\w+$|(^|/)zz_generated[^/]*$"
    r"|(^|/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|PKG-INFO)$"
)
_GENERATED_HEADER = re.compile(
    r"^\W{0,20}(code generated .* do not edit|@generated|(?-i:Generated) (by|from|with) "
    r"|(this (file|code) (is|was|has been) )?(auto-?|automatically )generated\b"
    r"|this (file|code) (is|was|has been) generated\b)",
    re.IGNORECASE | re.MULTILINE,
)
# Folders below these are package names, such as `org/junit/test`, and say nothing of the kind.
_JVM_PACKAGES = re.compile(r"(?<=src/main/)(java|kotlin|scala|groovy)/.*/")
_DECLARED_PACKAGE = re.compile(r"^package (\w+(?:\.\w+)+)", re.MULTILINE)
_JVM = _word_set("java kt scala groovy")
_SOURCE_ROOT = re.compile(r"(^|/)(src|lib|internal|pkg)/")
_TEST_FOLDER = re.compile(
    r"(^|/)(tests|__(tests?|mocks|snapshots|fixtures)__|test[-_]?(data|suite|cases)|fixtures|e2e"
    r"|cypress|[\w.-]+[-_.]tests|tests[-_]\w+|src/(it|(?-i:[a-z]+Test)|testFixtures))/"
    r"|([-_.]test|(^|/)test[-_]\w+)/(?!src/|lib/)"  # With its own `src`, it is a library.
    r"|^test/",
    re.IGNORECASE,
)
_TEST_SUITE_FOLDER = re.compile(
    r"(^|/)(tests?|__\w+__|test[-_]?(data|suite|cases)|[\w.-]+[-_.]tests)/", re.IGNORECASE
)
_TOP_TEST_FOLDER = re.compile(r"(testing|specs?|t)/", re.IGNORECASE)
_NESTED_TEST_FOLDER = re.compile(r"/(test|specs?)/(?!src/)")
_TEST_NAME = re.compile(
    r"(^|/)(test_[^/]*\.(py|rb|c|cc|cpp|sh|lua)|tests\.(py|rs)|conftest\.py)$"
    r"|[_.](tests?|unittest|cy)\.\w+$|\.spec\.[cm]?[jt]sx?$|_spec\.(rb|lua)$|\.(snap|feature|bats)$"
    r"|[a-z0-9](Tests?|IT)\.(java|kt|scala|groovy|cs|php|swift)$"
)
# These names need a look at the content: a lint rule may be called `no-focused-tests`.
_AMBIGUOUS_TEST_NAME = re.compile(r"(^|/)test\.[jt]s$|-(tests?|spec)\.\w+$")
_TEST_CODE = re.compile(r"^[ \t]*(describe|it|test|TEST\w*|suite|expect|assert|QUnit|t)[.(]", re.M)
_EXAMPLE = re.compile(
    r"(^|/)(_?examples?|samples|demos?|benches|benchmarks?|src/jmh)/"
    r"|^(bench|sample|tutorials?|playground|galler(y|ies))/|Benchmark\.java$|\.stories\.\w+$"
)
_DOCS_FOLDER = re.compile(r"^(docs?|documentation|website|site|man|book)/|/docs/", re.IGNORECASE)
_DOCS_NAME = re.compile(r"(readme|changelog|changes|history|news|licen[sc]e|copying|authors)[^.]*$")
_CONFIGURATION_NAME = re.compile(
    r"^\.|\.(config|conf)\.[cm]?[jt]s$|^(gruntfile|gulpfile|rakefile)"
    r"|^(docker|container)file(?!.*\.(go|rs|java|py|rb|[jt]s)$)"
    r"|^(requirements|constraints).*\.txt$|\.(csproj|gemspec|gradle\.kts)$"
    r"|^(noxfile\.py|buck|(mvnw|gradlew)(\.cmd|\.bat)?)$"
)
_DATA_FOLDER = re.compile(r"(^|/)(data(sets?)?|assets|resources|locales?|corpus)/", re.IGNORECASE)
# No documentation site is written in these, so a folder of them called `doc` is a package.
NEVER_DOCS = _word_set("go rs java")
MINIFIED_LINE_LENGTH = 400


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def extension(path: str) -> str:
    stem, _, suffix = file_name(path).rpartition(".")
    return suffix.lower() if stem else ""


def is_code(path: str) -> bool:
    return extension(path) in CODE


def holds_code(path: str, text: str) -> bool:
    """Like `is_code`, but also true of a script or an unlisted language, by its content."""
    is_listed = type_of(file_name(path)) is FileType.CODE
    return is_listed or text.startswith("#!") or _is_unlisted_code(path, text)


def kind_of(path: str, text: str) -> FileKind:
    location = _without_package(path, text)
    if _CI.search(location):
        return FileKind.CI
    if _VENDORED.search(location):
        return FileKind.VENDORED
    if _GENERATED.search(location) or (is_code(path) and _looks_generated(text)):
        return FileKind.GENERATED
    if _is_test(location, text):
        return FileKind.TEST
    if _EXAMPLE.search(location):
        return FileKind.EXAMPLE
    if is_code(path) and _is_in_source_root(path):
        return FileKind.SOURCE
    if _DOCS_FOLDER.search(location) and extension(path) not in NEVER_DOCS:
        return FileKind.DOCS
    return _kind_by_name(path, text)


def is_ranked(path: str, kind: FileKind) -> bool:
    """Whether the file competes for a place among those that a fix is likely to change.

    Source does, and so does code whose kind is only a guess from its folder's name: a product may
    live in `benchmark/`, `vendor/` or `testing/`. Such code ranks lower, but it is not left out.
    """
    match kind:
        case FileKind.SOURCE:
            return True
        case FileKind.EXAMPLE | FileKind.DOCS | FileKind.VENDORED:
            return is_code(path) and not _INSTALLED.search(path)
        case FileKind.TEST:
            marks = (_TEST_NAME, _AMBIGUOUS_TEST_NAME, _TEST_SUITE_FOLDER)
            return is_code(path) and not any(mark.search(path) for mark in marks)
        case _:
            return False


def _without_package(path: str, text: str) -> str:
    if extension(path) in _JVM and (package := _DECLARED_PACKAGE.search(text)):
        path = path.replace(f"{package[1].replace('.', '/')}/{file_name(path)}", file_name(path))
    return _JVM_PACKAGES.sub("", path)


def _is_in_source_root(path: str) -> bool:
    """Whether the path is under a folder such as `src`, outside a documentation site.

    There, even `docs/` and `chart.config.js` are source code.
    """
    root = _SOURCE_ROOT.search(path)
    is_manifest = file_name(path).lower() in MANIFESTS or file_name(path).startswith(".")
    return bool(root and not is_manifest and not _DOCS_FOLDER.search(path[: root.end()]))


def _is_test(path: str, text: str) -> bool:
    if _TEST_NAME.search(path) or (_AMBIGUOUS_TEST_NAME.search(path) and _TEST_CODE.search(text)):
        return "src/main/" not in path
    if _TOP_TEST_FOLDER.match(path) and extension(path) != "go":
        return True
    # Python and Go mark tests by file name, so a package called `test` is a testing library.
    names_its_tests = extension(path) in ("py", "go")
    return bool(
        _TEST_FOLDER.search(path) or (not names_its_tests and _NESTED_TEST_FOLDER.search(path))
    )


def _kind_by_name(path: str, text: str) -> FileKind:
    name, file_type = file_name(path).lower(), type_of(file_name(path))
    if name in MANIFESTS or _CONFIGURATION_NAME.search(name):
        return FileKind.CONFIGURATION
    if file_type in (FileType.CODE, FileType.MARKUP) or text.startswith("#!"):
        return FileKind.SOURCE
    if file_type is FileType.PROSE or _DOCS_NAME.match(name):
        return FileKind.DOCS
    if file_type is FileType.SETTINGS:
        return FileKind.CONFIGURATION
    return FileKind.SOURCE if _is_unlisted_code(path, text) else FileKind.DATA


def _is_unlisted_code(path: str, text: str) -> bool:
    """Whether a file of a type that nobody lists is code. Under `src` it needs no sign of that."""
    if type_of(file_name(path)) or is_plainly_data(text) or _looks_generated(text):
        return False
    if not extension(path):
        return _is_in_source_root(path) and reads_like_code(text)
    is_among_source = _is_in_source_root(path) and not _DATA_FOLDER.search(path)
    return is_among_source or reads_like_code(text)


def _looks_generated(text: str) -> bool:
    is_minified = len(text) > MINIFIED_LINE_LENGTH * (text.count("\n") + 5)
    return is_minified or bool(_GENERATED_HEADER.search(text[:1000]))
