"""Checks an identifier or a setting that has no owner, and an option."""

import re

from app.codesearch.words import fold_name, terms
from app.names.dependencies import has_prefix_of_a_header, is_own_program
from app.names.library import TOOL_OPTIONS
from app.names.mentions import FOUND, Name, Verdict, closest, is_compound, missing, unchecked
from app.names.repository import Repository

FILES_FOR_NEAREST = 8
IN_LIBRARY = unchecked("it belongs to a library")
# As it is typed, or as it is given to a parser: `long("dry-run")`, `Bool("dry-run", …)`.
_OPTION = r"(?:--|\blong(?:\(| = )\"|Flags\(\)\.\w+\((?:&[\w.]+, )?\")([a-z][\w-]+)"
_FAMILY_OF_LIBRARY_NAMES = re.compile(
    r"__\w+|ERR_[A-Z_]+|to(?:Be|Have|Match|Throw)[A-Z]\w*|mock(?:Re|Implementation)\w+"
)


def check_word(word: str, repository: Repository, *, is_code: bool = False) -> Verdict:
    if not terms(word):
        return unchecked("it is too common a word to look up")
    if word in repository.by_stem or word in repository.by_name or repository.is_in_code(word):
        return FOUND
    if word in repository.standard or _FAMILY_OF_LIBRARY_NAMES.fullmatch(word):
        return IN_LIBRARY
    if any(repository.files_with(word)):
        return unchecked("only documents have it")
    if _may_be_derived(word, repository):
        return unchecked("it may be derived from another name")
    if not (is_code or is_compound(word)) or "-" in word or not word.isascii():
        return unchecked("it may be a value or a plain word")
    if has_prefix_of_a_header(word, repository):
        return IN_LIBRARY
    return missing("the code has no such name", lambda: nearest_words(word, repository))


def _may_be_derived(word: str, repository: Repository) -> bool:
    """Frameworks make `SHOP_TAX_RATE` from a prefix and `tax_rate`, and accessors from fields."""
    prefix, _, rest = word.partition("_")
    if re.search(r"[a-z]__[a-z]", word):
        return True
    if rest and word == word.capitalize() and repository.is_in_code(word.lower()):
        return True  # It starts a sentence.
    if word.isupper() and rest:
        has_prefix = any(
            re.search(rf"(?i)prefix.{{0,20}}[\"']{prefix}_?[\"']", repository.text(path))
            for path in repository.candidates(f"{prefix} prefix", 10)
        )
        return (has_prefix and repository.is_in_code(rest.lower())) or prefix in ("CMAKE", "CARGO")
    has_accessors = not repository.extensions.isdisjoint({"java", "kt", "groovy"})
    return has_accessors and repository.is_in_code(f"get{word[0].upper()}{word[1:]}")


def nearest_words(word: str, repository: Repository) -> tuple[str, ...]:
    return closest(word, _words_around(word, r"[A-Za-z_]\w{2,}", repository))


def _words_around(name: str, pattern: str, repository: Repository) -> set[str]:
    """What matches `pattern` in the files that share most words with `name`."""
    files, weights = repository.index.files, dict.fromkeys(terms(name), 1.0)
    hits = [
        hit
        for field in ("symbols", "content")
        for hit in files.hits(files.any_of(field, weights), FILES_FOR_NEAREST)
    ]
    texts = [repository.text(path) for path in dict(hits) if not repository.is_prose(path)]
    return {word for text in texts for word in re.findall(pattern, text)}


def check_option(name: Name, repository: Repository) -> Verdict:
    stem = name.key.removeprefix("--")
    if name.detail and not is_own_program(name.detail, repository):
        return unchecked("it may be another program's option")
    if _is_declared(stem, repository) or _is_declared(stem.removeprefix("no-"), repository):
        return FOUND
    if stem in TOOL_OPTIONS or not terms(stem):
        return unchecked("it may be another program's option")
    if any(repository.files_with(name.key)):
        return unchecked("only documents have it")
    if stem.startswith(("enable-", "disable-", "with")) and repository.named(r"configure\.ac"):
        return unchecked("it may be derived from another name")
    return missing("the code has no such option", lambda: _nearest_options(stem, repository))


def _nearest_options(stem: str, repository: Repository) -> tuple[str, ...]:
    # Options are mostly declared together, in a file that need not have this one's words.
    options = {
        o for words in (stem, "help long flag") for o in _words_around(words, _OPTION, repository)
    }
    return tuple(f"--{each}" for each in closest(stem, options))


def _is_declared(stem: str, repository: Repository) -> bool:
    """Parsers make `--dry-run` from `"dry-run"`, or from a field `dry_run` or `dryRun`."""
    literal = re.escape(stem)
    field = "_?".join(map(re.escape, stem.split("-")))
    as_field = rf"(?i:\b{field}\b)" if "-" in stem else rf"^\s*(?:pub )?(?i:{field}):"
    forms = re.compile(rf"--{literal}(?![\w-])|[\"']{literal}[\"'=]|{as_field}", re.MULTILINE)
    spellings = dict.fromkeys([stem, fold_name(stem)])
    paths = (path for each in spellings for path in repository.candidates(each))
    return any(forms.search(repository.text(p)) for p in paths if not repository.is_prose(p))
