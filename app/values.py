"""The base of every immutable record that is stored or passed between packages."""

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
"""Accepts an enum's value in any case, because some models change its capitalization."""
