"""Whether the model answers a request of the kind that planning makes."""

import json

from app.config.model_settings import ModelSettings
from app.llm.attempts import Patience
from app.llm.connect import open_model
from app.llm.failures import ModelFailure
from app.llm.model import Message, ModelRequest

_REQUEST = ModelRequest(
    system=(),
    messages=(Message(role="user", content=({"type": "text", "text": "Are you ready?"},)),),
    output_schema={
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": False,
    },
    max_tokens=2_000,
)


async def probe(settings: ModelSettings) -> None:
    """Raises the `Failure` that a plan would meet. Listing models would prove less: not the
    account's credit, nor structured output."""
    patience = Patience(deadline=min(90, settings.run_seconds), attempts=1)
    async with open_model(settings, patience) as model:
        if model is None:
            return
        reply = await model.ask(_REQUEST)
    try:
        json.loads(reply.text)
    except ValueError:
        raise ModelFailure(
            "model-ignores-schema",
            "The model answered, but not in the JSON that was asked for. Use a model and an "
            "endpoint that support structured output.",
        ) from None
