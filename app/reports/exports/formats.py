"""The formats, apart from their code so that `--help` need not import it."""

from enum import StrEnum


class Format(StrEnum):
    JSON = "json"
    BLUEPRINT = "blueprint"
    MARKDOWN = "markdown"
    PROMPT = "prompt"
