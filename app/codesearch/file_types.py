"""What a file holds, by its name: code, markup, prose, settings or data.

`identify` knows the types, and tags each with its format, such as `xml` for `.vbproj`. The words
here sort those tags into groups, and add the extensions that it lacks.
"""

import re
from enum import Enum, auto

from identify.extensions import EXTENSIONS, NAMES


class FileType(Enum):
    CODE = auto()
    MARKUP = auto()
    PROSE = auto()
    SETTINGS = auto()
    DATA = auto()


# A word is a tag or an extension. The first group that has one of a file's words takes the file.
# Any other text type that `identify` lists is a programming language.
_GROUPS = {
    FileType.CODE: "ipynb cts mts f y l g4 jison pegjs tcc",
    FileType.DATA: """binary svg csv tsv pofile pot pem diff geojson jsonld jsonl ndjson gpx kml
        xliff resx icalendar bib beancount wkt dbc map piskel musescore swiftdeps log dat out golden
        sum pub asc sig srt vtt eml har ics arb strings stringsdict pbxproj storyboard xib""",
    FileType.MARKUP: """html css scss sass less styl jinja j2 erb ejs hbs twig tmpl tpl gotmpl
        cshtml glsl liquid mustache nunjucks pug jade vtl zpt xsl xaml""",
    FileType.PROSE: """markdown mdx rst asciidoc txt plain-text rdoc pod texi org tex myst quarto
        ngdoc lektor plantuml gherkin man 1 2 3 4 5 6 7 8""",
    FileType.SETTINGS: """toml yaml ini cfg conf cnf json jsonc json5 cson edn xml dtd properties
        dotenv gradle cmake makefile meson in am ac bazel gyp gemspec nimble tfvars textproto spec
        def manifest modulemap apinotes sln xcodebuild dockerfile jenkins plist service desktop
        bazelrc""",
}
_WORDS = {file_type: frozenset(words.split()) for file_type, words in _GROUPS.items()}

SAMPLE_CHARACTERS = 8000
MIN_SHARE_OF_CODE_LINES = 0.2
MIN_TABLE_ROWS = 3
_DOCUMENT_START = re.compile(r'(<\?xml|%YAML|[\[{\s]{0,50}\{\s*"[^"\n]*"\s*:|-----BEGIN )')
_COMMENT = re.compile(r"[#;*]|//|/\*|--(?!-)")
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_CODE_LINE = re.compile(r"\w\(|[=|]|[-<]>|<-|[;{}:]$|^(\(\w|(def|end|import|include|module)\b)")


def _type_of_words(words: set[str], default: FileType) -> FileType:
    return next((each for each in _WORDS if not words.isdisjoint(_WORDS[each])), default)


_BY_EXTENSION = {
    extension: _type_of_words({extension, *EXTENSIONS.get(extension, ())}, FileType.CODE)
    for extension in set(EXTENSIONS).union(*_WORDS.values())
}


def extensions_of(file_type: FileType) -> frozenset[str]:
    return frozenset(key for key, value in _BY_EXTENSION.items() if value is file_type)


def type_of(name: str) -> FileType | None:
    """None for a type that nobody lists."""
    stem, _, extension = name.lower().rpartition(".")
    if extension == "in" and _BY_EXTENSION.get(stem.rpartition(".")[2]) is FileType.CODE:
        return FileType.CODE  # A template, such as `version.h.in`.
    if stem and extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    # The files that are known by their whole name are notices, or are read by a build tool.
    if tags := NAMES.get(name) or NAMES.get(name.partition(".")[0]):
        return FileType.PROSE if "plain-text" in tags else FileType.SETTINGS
    return None


def is_plainly_data(text: str) -> bool:
    """Whether it is a JSON or XML document, a key, a table, a list of words, or mostly numbers."""
    lines = _first_lines(text)
    sample = "\n".join(lines)
    if not lines or _DOCUMENT_START.match(sample):
        return True
    if sum(map(str.isdigit, sample)) > sum(map(len, _WORD.findall(sample))):
        return True
    is_list = not any(" " in line or "(" in line for line in lines)
    return is_list or any(_is_table(lines, separator) for separator in ",;|\t")


def reads_like_code(text: str) -> bool:
    lines = _first_lines(text)
    code_lines = sum(bool(_CODE_LINE.search(line)) for line in lines)
    return code_lines > MIN_SHARE_OF_CODE_LINES * len(lines)


def _first_lines(text: str) -> list[str]:
    """Without blank lines and comments."""
    lines = text[:SAMPLE_CHARACTERS].split("\n")
    whole = lines[:-1] if len(text) > SAMPLE_CHARACTERS else lines
    return [line for line in map(str.strip, whole) if line and not _COMMENT.match(line)]


def _is_table(lines: list[str], separator: str) -> bool:
    # A semicolon that ends a statement separates nothing.
    counts = {line.removesuffix(separator).count(separator) for line in lines}
    is_regular = len(lines) >= MIN_TABLE_ROWS and len(counts) == 1 and counts != {0}
    return is_regular and not all("(" in line or "=" in line for line in lines)
