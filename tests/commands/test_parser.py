"""A command's options, number and guidance, and why one is refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.commands.parser import Command, parse, why_no_command, with_usable_revision
from app.commands.table import COMMANDS, Option

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("/plan --deep --TRIAGE", Command(name="plan", options=("deep", "triage"))),
        ("/plan –label —comment --label", Command(name="plan", options=("comment", "label"))),
        ("/plan – be brief", Command(name="plan", guidance="– be brief")),
        ("/plan -- be brief", Command(name="plan", guidance="-- be brief")),
        ("/plan 2 ways", Command(name="plan", guidance="2 ways")),
        ("/plan go --deep", Command(name="plan", guidance="go --deep")),
        ("/plan add --labels", Command(name="plan", guidance="add --labels")),
        ("/plan add ``a --label``", Command(name="plan", guidance="add ``a --label``")),
        ("/plan\n--comment", Command(name="plan", guidance="--comment")),
        ("/revise -v is taken", Command(name="revise", guidance="-v is taken")),
        ("/revise --design less", Command(name="revise", options=("design",), guidance="less")),
        ("Too big.\n/revise", Command(name="revise", guidance="Too big.")),
        ("a\n/revise b\n\n    c", Command(name="revise", guidance="a\nb\n\n    c")),
        ("/revise a\n\nSent from my phone", Command(name="revise", guidance="a")),
        ("/revise a\n/lgtm\n> /plan", Command(name="revise", guidance="a\n/lgtm\n> /plan")),
        ("/approve --label 12", Command(name="approve", options=("label",), revision=12)),
        ("/approve\nGood work", Command(name="approve", guidance="Good work")),
        ("/publish 3", Command(name="publish", revision=3)),
        ("/block legal", Command(name="block", guidance="legal")),
        ("/triage --assign", Command(name="triage", options=("assign",))),
    ],
)
def test_a_command_is_read(body, expected):
    assert parse(body) == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "/plan --lable",
            "has no option `--lable`. It takes `--comment`, `--label`, `--notify`, `--deep` and",
        ),
        ("/plan --assign", "has no option `--assign`"),
        ("/plan -comment", "has no option `-comment`"),
        ("/plan --comment=no", "has no option `--comment=no`"),
        ("/plan be brief —Label.", "`--label` stands in the text"),
        ("/plan be `brief --comment", "`--comment` stands in the text"),
        ("/plan\n\n/plan", "holds both `/plan` and `/plan`"),
        ("/block wait\n/reopen-plan", "holds both `/block` and `/reopen-plan`"),
        ("/revise --design", "needs your feedback"),
        ("/block \u200b", "needs your reason"),
        ("/approve if tests pass", "not `if tests pass`"),
        ("/approve 2 please", "not `please`"),
        ("/approve 0", "not `0`"),
        ("/approve -1", "not `-1`"),
        ("/approve ²", "not `²`"),
        ("/publish " + "9" * 5000, "9…`"),
        ("/publish 1 2", "several revision numbers"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_cause(body, cause):
    assert cause in parse(body).refusal


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("/approve if tests pass", "/approve"),
        ("/approve --label 3 please", "/approve 3 --label"),
        ("/approve —comment if tests pass --label", "/approve --comment --label"),
        ("/approve #3", "/approve 3"),
        ("/approve revision 3.", "/approve 3"),
        ("/publish 4 1 --label", "/publish 4 --label"),
        ("/plan-split now --label", "/plan-split"),
    ],
)
def test_advice_is_a_valid_command_made_of_what_was_typed(body, advice):
    assert re.findall(r"`(/[^`]+)`", parse(body).refusal)[1:] == [advice]
    assert parse(advice).refusal is None


@seeded
@given(st.lists(st.sampled_from(["`", "``", "@a", "<b>", "[a](b)", "\\", " ", "#1", "*"])))
def test_the_authors_text_stays_code_in_a_refusal(parts):
    refusal = parse(f"/approve @evil{''.join(parts)}").refusal
    tokens = MarkdownIt().parseInline(refusal)[0].children
    assert {token.type for token in tokens} == {"text", "code_inline"}
    assert not any("@" in token.content for token in tokens if token.type == "text")


WORDS = [row.word for row in COMMANDS] + [f"--{option}" for option in Option]
WORDS += ["\n", "\n", "\n\n", ">", "-", "```", "`", "2", "text", "—", "<!--", "-->", "--"]
COMMENTS = st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join)


@seeded
@given(
    COMMENTS,
    st.sampled_from(["\r\n", "\r"]),
    st.sampled_from("\u00a0\u2003\u202f\u3000"),
    st.sampled_from(["", "\ufeff", "\u200b", "\u200e"]),
)
def test_invisible_differences_never_make_a_command(body, line_end, space, mark):
    assert parse(body.replace("\n", line_end)) == parse(body)
    line = body.partition("\n")[0]
    assert parse(mark + line.replace(" ", space)) == parse(line)
    # They can lose one, as on GitHub: a line with a no-break space does not end a quote.
    assert parse(body) or not parse(mark + body.replace(" ", space))


@seeded
@given(COMMENTS)
def test_no_comment_holds_a_command_once_quoted_or_fenced(body):
    assert parse("\n".join(f"> {line}" for line in body.split("\n"))) is None
    assert parse(f"~~~\n{body}\n~~~") is None


@seeded
@given(COMMENTS, st.text("a/ \n\0\x85\u2028é🚀\\<", max_size=20))
def test_whatever_is_parsed_passes_intake_and_can_be_stored(body, noise):
    if command := parse(body + noise):
        assert why_no_command(body + noise) is None
        assert Command.model_validate_json(command.model_dump_json()) == command


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("/approve if tests pass --label", "`/approve 3 --label`"),
        ("/approve 1 please", "`/approve 3`"),
        ("/approve 1 7", "`/approve 3`"),
        ("/publish #2", "`/publish 2`"),
    ],
)
def test_a_suggested_command_names_a_revision_that_it_can_act_on(body, advice):
    assert advice in with_usable_revision(parse(body).refusal, range(2, 4))
