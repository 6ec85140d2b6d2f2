"""`replay`: say what a payload would do, or hand it to a development server."""

from collections.abc import Iterator
from pathlib import Path

from app.cli.deliveries.desk import open_desk
from app.cli.deliveries.finding import named
from app.cli.deliveries.forecast import Forecast, forecast
from app.cli.deliveries.names import Name, name_in
from app.cli.deliveries.payloads import Payload, payload_in, payload_of, send, webhook_at
from app.cli.deliveries.showing import print_json
from app.cli.terminal import say
from app.config.github_settings import AppSettings


def source_in(text: str, event: str | None) -> Name | Payload:
    return name_in(text) or payload_in(Path(text), event)


async def foretell(source: Name | Payload, as_json: bool) -> None:
    async with open_desk() as desk:
        if not isinstance(source, Payload):
            source = payload_of((await named(desk, source)).exchange)
        expected = await forecast(desk, source)
        if as_json:
            print_json(expected.model_dump(mode="json"))
        else:
            say(*_lines(expected))


async def forward(source: Name | Payload, address: str, as_json: bool) -> bool:
    """Whether the server took it."""
    url, secret = webhook_at(address), AppSettings.load().webhook_secret.get_secret_value()
    if not isinstance(source, Payload):
        async with open_desk() as desk:
            source = payload_of((await named(desk, source)).exchange)
    status, answer = await send(source, url, secret)
    if as_json:
        print_json({"guid": source.guid, "status_code": status, "answer": answer})
    else:
        say(f"{url.with_user(None)} answered {status}: {' '.join(answer.split()):.300}")
    return 200 <= status < 300


def _lines(expected: Forecast) -> Iterator[str]:
    verb = {"run": "run", "failed": "fail"}.get(expected.outcome, f"be {expected.outcome}")
    subject = "It"
    if expected.on_record:
        yield "A redelivery would be a duplicate, and do nothing."
        yield f"  On record: {' '.join(expected.on_record.split())}"
        subject = "If it were not on record, it"
    yield f"{subject} would {verb}. {' '.join(expected.reason.split())}"
    facts = {
        "Command": expected.command,
        "Sender": ", with the role ".join(filter(None, (expected.sender, expected.role))),
        "Policy": expected.policy,
        "Writes granted": ", ".join(expected.writes) or "none",
    }
    yield from (f"  {name}: {value}" for name, value in facts.items() if value)
    yield "This replay wrote nothing, stored nothing and asked no model."
