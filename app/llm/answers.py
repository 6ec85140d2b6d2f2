"""The JSON that a model answers with: its schema for the prompt, and reading it from a reply.

The schema goes in the prompt, not in `output_config.format`: the service refuses a grammar as
large as a plan's, and some clouds deny structured output altogether.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from app.values import Value

MAX_JSON_OBJECTS = 200
"""How many places in one reply are tried as the start of its answer."""
MAX_ERRORS_REPORTED = 10

_OBJECT_START = re.compile(r'\{\s*["}]')
# Models write null for a field that they mean to leave out, and real line breaks within strings.
_DECODER = json.JSONDecoder(
    strict=False, object_hook=lambda fields: {k: v for k, v in fields.items() if v is not None}
)


class AnswerPart(Value):
    """Docstrings of subclasses and their fields become the descriptions that the model reads."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    schema_has_descriptions: ClassVar[bool] = True
    """False where the prompt explains the fields, so that no task pays for that twice."""
    ignores_unknown_keys: ClassVar[bool] = True
    """False where an unknown key within a field is likely an edit, which must not be lost."""


class FileRange(AnswerPart):
    path: str
    start_line: int = 1
    end_line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.start_line}-{self.end_line}" if self.end_line else self.path


class Needs(AnswerPart):
    """Code that you must see before you can answer."""

    files: tuple[FileRange, ...] = ()
    symbols: tuple[str, ...] = ()
    searches: tuple[str, ...] = ()

    @property
    def items(self) -> tuple[FileRange | str, ...]:
        return (*self.files, *self.symbols, *self.searches)

    def without(self, other: "Needs") -> "Needs":
        return Needs(
            **{
                kind: [
                    item for item in items if str(item).strip() and item not in dict(other)[kind]
                ]
                for kind, items in self
            }
        )

    def __add__(self, other: "Needs") -> "Needs":
        return Needs(**{kind: items + dict(other)[kind] for kind, items in self})


class AnswerWithNeeds(AnswerPart):
    """The base of an answer that may ask for more code, beside its content or in its place."""

    needs: Needs = Needs()

    @property
    def has_content(self) -> bool:
        raise NotImplementedError


AnswerT = TypeVar("AnswerT", bound=AnswerPart)


class InvalidAnswer(Exception):
    """The reply holds no answer in the schema. The text says why, and quotes none of the reply."""


class _CompactSchema(GenerateJsonSchema):
    """Leaves out what would cost tokens on every task and tell the model nothing."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return {key: item for key, item in super().model_schema(schema).items() if key != "title"}

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


@cache
def schema_of(answer_type: type[AnswerPart]) -> dict[str, Any]:
    schema = answer_type.model_json_schema(schema_generator=_CompactSchema)
    if not answer_type.schema_has_descriptions:
        for node in _subschemas(schema):
            node.pop("description", None)
    references = [node for node in _subschemas(schema) if "$ref" in node]
    uses = Counter(node["$ref"] for node in references)
    for node in references:
        if uses[node["$ref"]] == 1:  # Shorter written in place, and easier to follow.
            node |= schema["$defs"].pop(node.pop("$ref").removeprefix("#/$defs/")) | node
    return {key: value for key, value in schema.items() if value}


def _subschemas(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield schema
    named = (*schema.get("$defs", {}).values(), *schema.get("properties", {}).values())
    for child in (*named, *([schema["items"]] if "items" in schema else ())):
        yield from _subschemas(child)


def read_answer(text: str, answer_type: type[AnswerT]) -> AnswerT:
    """The last JSON object in the text that is valid. A fence or prose around it is ignored."""
    objects, errors = _json_objects(text)
    invalid: list[tuple[int, str]] = []
    for length, fields in reversed(objects):
        try:
            return _validate(fields, answer_type)
        except InvalidAnswer as error:
            invalid.append((length, str(error)))
    reasons = [*errors[:1], *([max(invalid)[1]] if invalid else [])]
    raise InvalidAnswer("; ".join(reasons) or "it holds no JSON object")


def _json_objects(text: str) -> tuple[list[tuple[int, dict[str, Any]]], list[str]]:
    """The outermost objects with their lengths, and the syntax errors of those that are broken."""
    objects: list[tuple[int, dict[str, Any]]] = []
    errors, position = [], 0
    for _ in range(MAX_JSON_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            break
        try:
            fields, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            errors.append(f"its JSON is broken ({error})")
            position = max(error.pos, start.end())
        except (RecursionError, ValueError):
            return objects, ["its JSON is nested too deeply, or holds too long a number"]
        else:
            objects.append((position - start.start(), fields))
    return objects, errors


def _validate(fields: dict[str, Any], answer_type: type[AnswerT]) -> AnswerT:
    if errors := list(_errors(fields, answer_type)):
        raise InvalidAnswer("; ".join(errors[:MAX_ERRORS_REPORTED]))
    answer = answer_type.model_validate(fields)
    if isinstance(answer, AnswerWithNeeds) and not (answer.has_content or answer.needs.items):
        content = next(name for name in answer_type.model_fields if name != "needs")
        raise InvalidAnswer(f"`{content}` is missing")
    return answer


def _errors(fields: dict[str, Any], answer_type: type[AnswerPart]) -> Iterator[str]:
    """Unknown keys are ignored, but not a known one in the wrong place, which holds content."""
    nodes = _subschemas(schema_of(answer_type))
    known = {name for node in nodes for name in node.get("properties", ())}
    try:
        answer_type.model_validate(fields, extra="forbid")
    except ValidationError as invalid:
        for error in invalid.errors():
            place = ".".join(map(str, error["loc"]))
            if error["type"] != "extra_forbidden":
                yield f"`{place}`: {error['msg']}"
            elif error["input"] and error["loc"][-1] in known:
                yield f"`{place}` belongs elsewhere in the schema"
            elif error["input"] and error["loc"][1:] and not answer_type.ignores_unknown_keys:
                parent = place.removesuffix(f".{error['loc'][-1]}")
                yield f"`{parent}` has a key that is not in the schema"
