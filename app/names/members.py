"""Whether a type has a member, of its own or from what it inherits."""

import re
from collections.abc import Sequence

from app.codesearch.file_kinds import extension
from app.codesearch.index.outline import Definition
from app.names.identifiers import IN_LIBRARY
from app.names.inheritance import COMMENT, Inherited, Type, types_named, with_bases
from app.names.library import PLAIN_MEMBERS
from app.names.mentions import FOUND, MAX_NEAREST, Verdict, closest, is_compound, missing, unchecked
from app.names.repository import Repository, has_word

_HAS_MACROS = {"rs", "c", "h", "cc", "cpp", "hpp"}
_DYNAMIC = re.compile(
    r"__getattr__|method_missing|__call\b|metaclass=(?!ABC)|setattr\((?:self|cls)|\[\w+: string\]"
    r"|Object\.assign\(this|this\[|@(?:Data|Getter|Setter|Builder)\b|^\s*include [A-Z]",
    re.MULTILINE,
)
_OWN_FIELD = re.compile(r"\b(?:self|this|cls)(?:\.#?|->)(\w++) ?=(?!=)")
# The name stands before `:`, `=` or the like, or in Go at the start, before its type.
_DECLARED_FIELD = re.compile(
    r"(?:^\t(?=\w++ ++[\w*\[][^;:=\n]*+$)|(?<![\w.])(?=\w++\?? ?(?:[:=;]|,$)))([A-Za-z_]\w*+)",
    re.MULTILINE,
)


def check_member(owner: str, member: str, repository: Repository, separator: str) -> Verdict | None:
    """None where no type is called `owner`. The nearest names are written with `separator`."""
    if not (types := types_named(owner, repository)):
        return None
    family, inherited = with_bases(types, repository)
    names = {each.definition.name for each in family}
    defined = repository.definitions(member)
    if any(found.parent in names for _, found in defined):
        return FOUND
    if any(_has_field(each, member, repository) for each in family):
        return FOUND
    if (
        inherited is Inherited.ANYTHING
        or (inherited and member in repository.standard)
        or (inherited is Inherited.ANY_NAME_NOT_DEFINED_HERE and not defined)
    ):
        return unchecked(f"{owner} inherits from a library")
    if (
        member.startswith("__")
        or member in PLAIN_MEMBERS
        or (member in repository.library and not defined)
    ):
        return IN_LIBRARY
    if _may_be_given(member, family, repository) or is_assigned(owner, member, repository):
        return unchecked(f"{owner} may get members in ways that are not followed")

    def nearest() -> tuple[str, ...]:
        own = [d.name for t in family for d in repository.outline(t.path) if d.parent in names]
        own += (field for each in family for field in _fields(each, repository))
        elsewhere = [separator.join(filter(None, (d.parent, member))) for _, d in defined]
        similar = [f"{owner}{separator}{each}" for each in closest(member, own)]
        return tuple(dict.fromkeys([*elsewhere[:2], *similar]))[:MAX_NEAREST]

    return missing(f"{owner} has no {member}", nearest)


def is_assigned(owner: str, member: str, repository: Repository) -> bool:
    """From outside the owner, as `request.session = …` gives `HttpRequest` a session."""
    assignment = re.compile(rf"\b(\w{{3,}}+)\.{re.escape(member)} ?=(?!=)")
    paths = [*repository.candidates(f"{owner} {member}"), *repository.candidates(member)]
    texts = (repository.text(path) for path in set(paths) if not repository.is_prose(path))
    lines = (line for text in texts for line in text.split("\n") if f".{member}" in line)
    receivers = (each for line in lines for each in assignment.findall(line))
    return any(owner.lower().endswith(each.lower()) for each in receivers)


def _may_be_given(member: str, family: Sequence[Type], repository: Repository) -> bool:
    defined = repository.definitions(member)
    is_method = is_compound(member) and any(found.kind == "function" for _, found in defined)
    is_dynamic = any(_DYNAMIC.search(each.code) for each in family)
    if is_dynamic and not is_method and repository.is_in_code(member):
        return True
    if not defined and any(_may_be_attached(member, each.path, repository) for each in family):
        return True
    return _is_accessor(member, family) or _is_extension(defined, repository)


def _has_field(owner: Type, member: str, repository: Repository) -> bool:
    """Whether the type declares it outside its methods, or uses it on itself."""
    if member not in owner.code:
        return False
    word = re.escape(member)
    if re.search(
        rf"(?:\b(?:self|this|cls)(?:\.#?|->)|@|(?:private|public|readonly) ){word}\b", owner.code
    ):
        return True
    return bool(re.search(rf"(?<![\w.]){word}\b", _outside_methods(owner, repository)))


def _fields(owner: Type, repository: Repository) -> list[str]:
    """Outlines have no fields or variants, so these are read from the text."""
    body = _outside_methods(owner, repository).partition("\n")[2]
    return [*_DECLARED_FIELD.findall(body), *_OWN_FIELD.findall(owner.code)]


def _outside_methods(owner: Type, repository: Repository) -> str:
    lines, start = owner.code.split("\n"), owner.definition.start
    for method in repository.outline(owner.path):
        if method.kind == "function" and start < method.start <= owner.definition.end:
            for line in range(method.start - start, min(method.end - start + 1, len(lines))):
                lines[line] = ""
    return COMMENT.sub("", "\n".join(lines))


def _may_be_attached(member: str, path: str, repository: Repository) -> bool:
    """By an assignment from outside the type, by its name in a string, or by a macro."""
    text, word = repository.text(path), re.escape(member)
    if extension(path) in _HAS_MACROS:
        return has_word(text, member)
    return bool(re.search(rf"\.{word} ?=(?!=)|[\"':]{word}\b|(?m:^\s*{word}[:(,])", text))


def _is_accessor(member: str, family: Sequence[Type]) -> bool:
    """A property that stands for a getter, or a getter that an annotation generates."""
    field = re.sub(r"^(?:get|set|is)([A-Z])", lambda letter: letter[1].lower(), member)
    getter = f"get{member[0].upper()}{member[1:]}"
    return any(
        has_word(each.code, getter) or (_DYNAMIC.search(each.code) and has_word(each.code, field))
        for each in family
        if extension(each.path) in ("java", "kt")
    )


def _is_extension(defined: Sequence[tuple[str, Definition]], repository: Repository) -> bool:
    """Whether it is a method of a Rust trait that is implemented for every fitting type."""
    return any(
        re.search(
            rf"impl<[^{{]*> {re.escape(found.parent)}(?:<[^{{]*>)? for [A-Z]\b",
            repository.text(path),
        )
        for path, found in defined
        if found.parent and extension(path) == "rs"
    )
