"""The names of the formats. They have their own module so that `--help` starts quickly."""

from enum import StrEnum


class Format(StrEnum):
    JSON = "json"
    BLUEPRINT = "blueprint"
    MARKDOWN = "markdown"
    PROMPT = "prompt"
