"""The base of every immutable record that is stored or passed between packages."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)
