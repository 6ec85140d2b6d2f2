"""An invalid policy is refused, with its file, line, cause and mend."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.config.policy.document import InvalidPolicy
from app.config.policy.model import Policy
from app.config.policy.schema import read_shipped_file
from app.errors import Failure
from tests.support.policies import FILE, policy_of


def bomb(level):
    lines = [f"a{n}: &a{n} " + level.format(f"*a{n - 1}, " * 9) for n in range(1, 12)]
    return "\n".join(["a0: &a0 {}", *lines])


STATE = "states:\n  extra:\n    means: needs-review\n"
MISTAKES = [
    ("version: 1\nreactons: false", 2, "`reactons` is unknown. Did you mean `reactions`?"),
    ("approvals:\n  count: 1\n  require: []", 3, "in `approvals`. Did you mean `requires`?"),
    ("roles:\n  aprove: admin", 2, "no command `aprove`. Did you mean `approve`?"),
    ("roles:\n  /approve: admin", 2, "Did you mean `approve`?"),
    ("roles:\n  plan: admin\n  plan: write", 3, "`plan` is repeated from line 2"),
    ("footer: a\nversion: 1\n'footer': b", 3, "`footer` is repeated from line 1"),
    ("auto_comment: true", 1, "`auto_comment` is unknown"),
    ("reactions: maybe\nnope: 1", 1, "Make it `true` or `false`"),
    ("reactions:", 1, "`reactions` has no value"),
    ("version: 2", 1, "Use 1."),
    ("version: true", 1, "whole number"),
    ("- version: 1", 1, "The file cannot be this list"),
    ("footer: {a: b}", 1, "Put it in quotes"),
    ("roles:\n  plan: read", 2, "Use `triage`, `write`, `maintain` or `admin`"),
    ("roles:\n  plan: Maintainer", 2, "Did you mean `maintain`?"),
    ("teams:\n  plan: [leads]", 2, "`organization/team-slug`"),
    ("teams:\n  approve:", 2, "List at least 1"),
    ("approvals:\n  count: 0", 2, "at least 1"),
    ("limits:\n  dollars: .inf", 2, "Make it a number"),
    ("roles:\n\tplan: admin", 2, "a tab"),
    ("```yaml\nversion: 1\n```", 1, "Markdown fence"),
    ("teams:\n  plan: @acme/leads", 2, "Put the value in quotes"),
    ("hidden_paths:\n  - a\n  - *.pem", 3, "put the value in quotes"),
    ("hidden_paths:\n  - !keep.pem", 2, "Put the value in quotes"),
    ("hidden_paths:\n  - a\n  - '#b'", 3, "would hide nothing"),
    ("hidden_paths:\n  - '[z-a]'", 2, "would hide nothing"),
    ("hidden_paths:\n  - ../b", 2, "would hide nothing"),
    ("footer: !!python/name:os.getcwd ''", 1, "YAML tag"),
    ("footer: 'open\nversion: 1\n", 1, "not valid YAML"),
    ("version: 1\nfooter: a\x01", 2, "U+0001"),
    ('footer: "\\UFFFFFFFF"', 1, "impossible number"),
    ("version: 1\n---\nfooter: a", 3, "second YAML document"),
    ("? [a]\n: b", 1, "not a name"),
    ("roles:\n  <<: text", 1, "merges only mappings"),
    ("#" * 65_537, 1, "over 64 KiB"),
    ("footer: " + "[" * 60_000, 1, "nested too deeply"),
    ("roles: &a {plan: *a}", 1, "aliases"),
    ("roles: &a {<<: *a}", 1, "aliases"),
    (bomb("[{}]"), 6, "aliases"),
    (bomb("{{<<: [{}]}}"), 6, "aliases"),
    (STATE, 2, "Nothing leads to the state `extra`"),
    (STATE + "signals:\n  go: {from: extra, to: extra}", 2, "Nothing leads to"),
    (STATE + "signals:\n  go: {to: extra}\ncommands: {disabled: go}", 2, "Nothing leads to"),
    (STATE + "    entry: true\nsignals:\n  go: {from: needs-review}", 6, "No plan is ever in"),
    (STATE + "    label: 'Plan: Draft'", 4, "the same label"),
    (STATE + "    color: #ff0000", 4, "in quotes if it starts with `#`"),
    (STATE + "    entry: true\n  more: {means: needs-review, entry: true}", 5, "Keep one"),
    ("states:\n  In Review: {means: draft}", 2, "lower-case letters"),
    ("states:\n  extra:", 2, "what it stands for"),
    ("states:\n  needs-review:\n    means: approved", 3, "cannot mean something else"),
    ("signals:\n  lgtm:\n    to: aproved", 3, "Did you mean `approved`?"),
    ("signals:\n  go:\n    from:\n    - draft\n    - nowhere", 5, "no state `nowhere`"),
    ("signals:\n  publish: {}\ncommands: {disabled: publish}", 2, "name of another command"),
    ("signals:\n  gp-plan: {}\ncommands: {prefixed: plan}", 2, "name of another command"),
    ("signals:\n  go: {from: blocked, to: draft}", 2, "only `/reopen-plan` lifts"),
    ("signals:\n  go: {from: approved, to: approved}", 2, "cannot be approved"),
    ("approvals:\n  requires: [lgtm]", 2, "no signal `lgtm`"),
    ("signals: {lgtm: {to: approved}}\napprovals: {requires: lgtm}", 2, "cannot wait for"),
    ("commands:\n  prefix: bot-", 2, "No command takes this prefix"),
    ("commands:\n  prefix: reopen-\n  prefixed: plan", 2, "two commands the same name"),
    ("commands:\n  disabled: [approve]", 2, "nothing leads to approval"),
    ("commands:\n  disabled: [reopen-plan]", 2, "stay blocked for good"),
]


@pytest.mark.parametrize(("content", "line", "words"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_explained(content, line, words):
    with pytest.raises(InvalidPolicy) as raised:
        policy_of(content.encode())
    error = raised.value
    assert words in f"{error.cause} {error.mend}"
    assert (error.file, error.line) == (FILE, line)
    assert str(error).endswith(f"`{FILE}`, line {line}: {error.cause} {error.mend}")


@pytest.mark.parametrize(
    ("path", "content", "fault"),
    [
        ("how.md", None, "does not exist"),
        ("how.md", "\ufeff \r\n", "is empty"),
        ("how.md", "a" * 65_537, "is over 64 KiB"),
        ("how.md", Failure("file-too-large", "Over 1 MB."), "is over 64 KiB"),
        ("how.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "is not text"),
        ("docs", Failure("not-a-file", "A folder."), "is a folder"),
        ("../other/how.md", "text", "is outside the repository"),
        ("docs/../../how.md", "text", "is outside the repository"),
        ("/srv/how.md", "text", "is outside the repository"),
        ("C:\\how.md", "text", "is outside the repository"),
        ("https://example.com/how.md", "text", "is outside the repository"),
        (".git/config", "text", "is outside the repository"),
    ],
    ids=lambda value: str(value)[:26],
)
def test_unusable_instructions_make_the_policy_invalid(path, content, fault):
    with pytest.raises(InvalidPolicy, match=f"line 3: The instructions file .* {fault}"):
        policy_of(f"instructions:\n  triage:\n    path: {path}", {path: content})


EXAMPLE = read_shipped_file("examples/security-review.yml").decode()
DAMAGE = st.sampled_from(["", "\n", "  ", ": ", "- ", "[", "{", "*", "&", "'", "~", "<<: ", "#"])


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(st.integers(0, len(EXAMPLE)), st.integers(0, 40), DAMAGE)
def test_a_damaged_file_is_a_policy_or_a_refusal(start, length, damage):
    with suppress(InvalidPolicy):
        policy = policy_of(EXAMPLE[:start] + damage + EXAMPLE[start + length :])
        assert Policy.model_validate_json(policy.model_dump_json()) == policy
