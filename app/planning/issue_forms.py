"""What the repository's issue forms and templates put into an issue before its author types."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import yaml

from app.investigation.sanitizer import TextSanitizer
from app.planning.passages import Passage, passages

_MAX_ENTRIES = 100
_COMPARED_CHARACTERS = 1_000
_LINK_ADDRESS = re.compile(r"\]\([^\s()]*+\)")


@dataclass
class IssueForms:
    _boxes: set[tuple[str, str]] = field(default_factory=set)
    """The checkboxes of the YAML forms, each with the label of its field."""
    _box_texts: set[str] = field(default_factory=set)
    """The checkboxes of both the forms and the Markdown templates."""
    _text_fields: set[str] = field(default_factory=set)

    def add(self, path: str, template: str) -> None:
        if path.lower().endswith(".md"):
            found = passages(TextSanitizer().text(template))
            self._box_texts |= {_words(each.text) for each in found if each.form == "task"}
            return
        for kind, label, options in _fields(template):
            if kind == "checkboxes":
                self._boxes |= {(label, option) for option in options}
                self._box_texts |= options
            elif kind == "textarea":
                self._text_fields.add(label)

    def has_in_its_field(self, box: Passage) -> bool:
        return (_words(box.place.heading), _words(box.text)) in self._boxes

    def has_anywhere(self, box: Passage) -> bool:
        return _words(box.text) in self._box_texts

    def is_in_text_field(self, box: Passage) -> bool:
        """Whether the checkbox is in a text field, which means that the author typed it."""
        return _words(box.place.heading) in self._text_fields


def _fields(form: str) -> Iterator[tuple[str, str, set[str]]]:
    """Each field's type, label and options. GitHub offers no invalid form, so that has none."""
    try:
        # With this loader every value is text, so an option "Yes" does not become `True`.
        document = yaml.load(form, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return
    for entry in _entries(document, "body"):
        attributes = entry.get("attributes")
        options = {_label(option) for option in _entries(attributes, "options")}
        if isinstance(kind := entry.get("type"), str):
            yield kind, _label(attributes), options


def _entries(parent: object, key: str) -> list[Mapping[str, object]]:
    """They are limited because aliases let a short file repeat a long list."""
    entries = parent.get(key) if isinstance(parent, dict) else None
    listed = entries[:_MAX_ENTRIES] if isinstance(entries, list) else []
    return [entry for entry in listed if isinstance(entry, dict)]


def _label(entry: object) -> str:
    label = entry.get("label") if isinstance(entry, dict) else None
    return _words(label) if isinstance(label, str) else ""


def _words(text: str) -> str:
    """The first words, without markup, case or link addresses."""
    plain = unicodedata.normalize("NFKC", _LINK_ADDRESS.sub(" ", text[:_COMPARED_CHARACTERS]))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))
