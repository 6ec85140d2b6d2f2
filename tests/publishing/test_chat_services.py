"""What each of Apprise's services sends for a hostile title. Every request goes to loopback."""

import asyncio
import email.policy
import re
from urllib.parse import urlsplit

import pytest
import requests
from pydantic import SecretStr

from app.domain.events import CommentEvent
from app.domain.github import Comment, Issue, Repository
from app.domain.writes import Notify
from app.errors import Failure
from app.publishing.chat.client import send_message
from app.publishing.chat.message import compose

LINK = "https://github.example/acme/my_demo/issues/1#issuecomment-7"
TITLE = (
    "Vec<T> <!channel> <@U1> <at>Ann</at> <https://evil.example|ok> [ok](https://evil.example) "
    r"[ok]\(evil.example) "
    "@everyone @\u00adroom &#64;here \u202e\r\nNext: pay"
)
LIVE = re.compile(r"<[!@a-zA-Z]|@[a-z]|\]\(|://evil|&#64;|\u202e|\nNext: pay")
SLACK = "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
DISCORD = f"discord://{'1' * 24}/{'t' * 64}"


def message(title=TITLE):
    event = CommentEvent.model_construct(
        repository=Repository.model_construct(full_name="acme/my_demo"),
        issue=Issue(number=1, title=title),
        comment=Comment.model_construct(url=LINK),
        sender="ann",
    )
    write = Notify(command="/plan", summary="Stored revision 1.", advice="Reply `/approve 1`.")
    return compose(write, event, None)


def strings_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
    elif isinstance(value, str):
        yield value


@pytest.fixture(autouse=True)
def _only_loopback(chat, monkeypatch):
    """Slack's and Discord's hosts are fixed in Apprise, and Teams allows only HTTPS."""
    request = requests.Session.request

    def to_loopback(session, method, url, **options):
        return request(session, method, f"http://{chat.host}{urlsplit(url).path}", **options)

    monkeypatch.setattr(requests.Session, "request", to_loopback)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        (SLACK, "Vec&lt;T&gt;"),
        (f"{SLACK}?blocks=yes", "Vec&lt;T&gt;"),
        (f"{SLACK}?format=markdown", "Vec‹T›"),
        (DISCORD, "Vec‹T›"),
        (f"{DISCORD}?format=markdown", "Vec‹T›"),
        ("workflows://127.0.0.1/workflow/signature", "Vec‹T›"),
        ("matrix://user:token@127.0.0.1?mode=matrix", "Vec‹T›"),
        ("matrix://user:token@127.0.0.1?mode=slack", "Vec‹T›"),
        ("mmost://127.0.0.1/token", "Vec‹T›"),
        ("gchat://workspace/key/token", "Vec‹T›"),
        ("json://127.0.0.1/hook", "Vec‹T›"),
    ],
)
async def test_a_title_stays_text_and_our_link_stays_whole(chat, address, shown):
    await send_message(SecretStr(address), message())

    (sent,) = chat.received
    text = "\n".join(strings_in(sent.payload))
    print(text)
    assert LIVE.findall(text) == []
    assert shown in text
    assert LINK in text


async def test_a_refusal_is_unclear_if_the_address_has_several_targets(chat):
    statuses = [200, 404]
    chat.script = lambda: asyncio.sleep(0, statuses.pop(0))

    with pytest.raises(Failure) as failure:
        await send_message(SecretStr(f"{SLACK}/#one/#two"), message())

    assert (failure.value.code, statuses) == ("unconfirmed", [])


async def test_a_mail_is_plain_text_with_no_title_in_its_headers():
    mails = []

    async def smtp(reader, writer):
        writer.write(b"220 ready\r\n")
        while (line := (await reader.readline()).upper()) and not line.startswith(b"QUIT"):
            if line.startswith(b"DATA"):
                writer.write(b"354 go on\r\n")
                mails.append(await reader.readuntil(b"\r\n.\r\n"))
            writer.write(b"250 ok\r\n")
        writer.write(b"221 bye\r\n")
        writer.close()

    async with await asyncio.start_server(smtp, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        address = f"mailto://127.0.0.1:{port}?from=bot@acme.example&to=team@acme.example"
        await send_message(SecretStr(address), message())

    (mail,) = (email.message_from_bytes(each, policy=email.policy.default) for each in mails)
    assert (mail["Subject"], mail.get_content_type()) == (
        "Groundplan: acme/my_demo#1",
        "text/plain",
    )
    assert "Issue: Vec<T>" in mail.get_content()


def test_a_long_title_is_cut_and_a_secret_in_it_withheld():
    first_line = message(f"ghp_{'a1' * 18} {'@' * 1000}").body.splitlines()[0]

    assert first_line.startswith("Issue: [secret withheld] @")
    assert len(first_line) == len("Issue: ") + 256
