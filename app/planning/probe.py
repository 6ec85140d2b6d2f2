"""Whether the model answers a request of the same shape as a plan's first call."""

from app.errors import Failure
from app.llm.answers import InvalidAnswer, read_answer
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import with_ending
from app.llm.model import Model
from app.llm.prices import Prices
from app.llm.retry import RetryPolicy
from app.planning.answers import PlanAnswer
from app.planning.run import PROMPTS

LONGEST_WAIT_SECONDS = 120


async def probe(model: Model, limits: Limits, prices: Prices) -> None:
    """Raises the `Failure` that a plan would meet.

    Listing models would prove less: neither the account's credit, nor that it accepts our request.
    """
    system = PROMPTS.render("system", instructions="")
    conversation = Conversation(model, system, PROMPTS.render("probe_evidence"))
    task = PROMPTS.render(
        "plan",
        base=None,
        guidance="",
        decisions={"standing": (), "withdrawn": ()},
        questions=(),
        criteria=(),
        required_sections=(),
        custom_sections=(),
    )
    conversation.add_task(with_ending(task), PlanAnswer)
    seconds = min(LONGEST_WAIT_SECONDS, limits.deadline_seconds)
    budget = Budget(
        limits.model_copy(update={"deadline_seconds": seconds}),
        prices,
        retry_policy=RetryPolicy(attempts=1, outage_seconds=0),
    )
    try:
        reply = await budget.ask(model, conversation.request(cache_end=True), "probe")
        read_answer(reply.text, PlanAnswer)
    except InvalidAnswer as error:
        raise Failure(
            "model-ignores-schema",
            f"The model answered, but not in the JSON that was asked for: {error}. "
            "Use a more capable model.",
        ) from None
    except Failure as failure:
        if failure.code != "deadline":
            raise
        message = f"The model gave no whole reply within {seconds:g} seconds."
        raise Failure("model-timed-out", message) from None
