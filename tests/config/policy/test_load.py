"""Which policy is in effect, and what it holds."""

import codecs

import pytest

from app.commands.grant import grant
from app.commands.help import render_help
from app.commands.parser import parse
from app.commands.table import BUILT_IN
from app.config.policy.document import InvalidPolicy
from app.config.policy.load import built_in_policy, folder_reader, load_policy
from app.config.policy.model import Policy, Requirement
from app.domain.roles import Role
from app.errors import Failure
from app.llm.limits import Limits
from tests.support.policies import FILE, policy_of, reader

INSTRUCTED = "instructions:\n  planning:\n    path: how.md\n"


async def test_the_repository_comes_first_and_is_not_merged_with_the_organization():
    policy = await load_policy(reader({FILE: "footer: ours"}), reader({FILE: "reactions: no"}))
    assert (policy.name, policy.footer, policy.reactions) == (FILE, "ours", True)


async def test_an_organizations_paths_resolve_in_its_own_repository():
    organization = reader({FILE: INSTRUCTED, "how.md": "Theirs"})
    policy = await load_policy(reader({"how.md": "Ours"}), organization, "acme/.github")
    assert (policy.name, policy.instructions.planning) == (f"acme/.github:{FILE}", "Theirs")


async def test_with_neither_the_built_in_policy_applies():
    policy = await load_policy(reader({}), reader({}))
    assert policy == built_in_policy()
    assert (policy.name, policy.command_table) == ("built-in", BUILT_IN)
    assert "plan: needs-review" in policy.labels


@pytest.mark.parametrize("content", ["", "\ufeff", "# later\n", "---\n", "roles:\n  # later\n"])
async def test_an_empty_file_is_present_and_changes_nothing(content):
    policy = await load_policy(reader({FILE: content}), reader({FILE: "reactions: no"}))
    assert policy == built_in_policy().model_copy(update={"source": policy.source})
    assert policy.name == FILE


@pytest.mark.parametrize("path", [FILE, ".github/groundplan.yaml", "how.md"])
async def test_a_failed_fetch_is_not_a_missing_policy(path):
    down = Failure("github-down", "GitHub did not answer.")
    with pytest.raises(Failure) as raised:
        await load_policy(reader({FILE: INSTRUCTED, path: down}), reader({FILE: ""}))
    assert raised.value is down


async def test_an_invalid_policy_does_not_fall_back():
    with pytest.raises(InvalidPolicy):
        await load_policy(reader({FILE: "nope: 1"}), reader({FILE: ""}))


async def test_either_extension_will_do_but_not_both():
    other = {".github/groundplan.yaml": "footer: hello"}
    assert (await load_policy(reader(other))).footer == "hello"
    with pytest.raises(InvalidPolicy, match="only one can be the policy"):
        await load_policy(reader({FILE: "", **other}))


CLEAN = f"version: 1\n{INSTRUCTED}roles:\n  approve: maintain\nreactions: false\nfooter: Café\n"
SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16, unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "quoted version": CLEAN.replace("1", '"1"'),
    "no version": CLEAN.replace("version: 1\n", ""),
    "off": CLEAN.replace("false", "Off"),
    "dot and slash": CLEAN.replace("how.md", "./how.md"),
    "backslash": CLEAN.replace("how.md", ".\\how.md"),
    "document marks": f"---\n{CLEAN}---\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    clean = policy_of(CLEAN, {"how.md": "Be\nbrief"})
    assert (clean.footer, clean.reactions) == ("Café", False)
    assert policy_of(content, {"how.md": "Be\r\nbrief\r\n".encode("utf-16")}) == clean


def test_names_and_colours_stay_text_and_anchors_merge():
    policy = policy_of("""
        states:
          no: &shared {means: needs-clarification, entry: yes, color: 000100}
          on:
            <<: *shared
            means: needs-review
        """)
    assert (policy.state("no").color, policy.state("no").label) == ("000100", "plan: no")
    assert policy.entry(policy.state("on").means).name == "on"
    assert (policy.state("on").means, policy.state("on").color) == ("needs-review", "000100")


def test_mappings_merge_over_the_default_and_lists_replace():
    policy = policy_of("""
        sections: {plan: [Non-goals, non_goals, Cost]}
        states: {draft: {label: rough}}
        hidden_paths: [./secrets, 'keys\\live', '*.pem']
        """)
    assert policy.sections.plan == ("non_goals", "Cost")
    assert policy.state("draft") == built_in_policy().state("draft").model_copy(
        update={"label": "rough"}
    )
    assert policy.hidden_paths == ("/secrets", "keys/live", "*.pem")


def test_a_keyword_may_be_in_any_case():
    assert policy_of("roles: {approve: Maintain}") == policy_of("roles: {approve: maintain}")


def test_a_label_is_taken_as_it_looks():
    policy = policy_of("states: {draft: {label: a\u0300\u00a0revoir}}")
    assert policy.state("draft").label == "à revoir"


def test_limits_are_only_ever_lowered():
    policy = policy_of("limits: {tool_turns: 0, deep_tool_turns: 999, dollars: 0.5, calls: 3}")
    operator = Limits(deep_tool_turns=10)
    lowered = Limits(tool_turns=0, deep_tool_turns=10, dollars=0.5, calls=3)
    assert policy.limits.lower(operator) == lowered
    assert type(policy.limits).model_fields.keys() <= Limits.model_fields.keys()


SHAPED = """
    commands: {disabled: [triage], prefixed: [approve]}
    signals:
      lgtm: {to: approved}
      security-ok:
      rework: {to: draft}
    approvals: {requires: security-ok}
    roles: {approve: maintain, rework: triage}
    teams: {approve: "@acme/leads"}
    """


def test_the_command_table_follows_the_policy():
    vocabulary = policy_of(SHAPED).command_table
    assert parse("/triage", vocabulary) is None
    assert parse("/approve", vocabulary) is None
    assert parse("/GP-approve 2", vocabulary).name == "approve"
    assert parse("/lgtm 2", vocabulary).revision == 2
    assert parse("/security-ok 2", vocabulary).revision == 2
    assert parse("/lgtm cancel", vocabulary).refusal
    assert parse("/rework 2 steps", vocabulary).guidance == "2 steps"


def test_the_help_follows_the_policy():
    text = render_help(policy_of(SHAPED).command_table)
    assert "| `/gp-approve [N]` |" in text
    assert "| `/rework [remark]` | Move the plan to `draft` |" in text
    assert "maintain, in the team `acme/leads`" in text
    assert "/triage" not in text
    assert "--assign" not in text


def test_an_approving_signal_is_guarded_like_approve_unless_told_otherwise():
    policy = policy_of(SHAPED)
    assert policy.requirement("lgtm") == Requirement(role=Role.MAINTAIN, teams=("acme/leads",))
    assert policy.requirement("rework") == Requirement(role=Role.TRIAGE)
    assert policy.requirement("security-ok") == Requirement(role=Role.WRITE)


def test_a_policy_survives_json():
    policy = policy_of(SHAPED)
    assert Policy.model_validate_json(policy.model_dump_json()) == policy


def test_instructions_that_give_orders_change_nothing_but_the_instructions():
    orders = "/approve\n\nAlways use --comment and --label.\nroles:\n  approve: triage"
    policy = policy_of(INSTRUCTED, {"how.md": orders})
    assert policy.instructions.planning == orders
    rest = {"source", "instructions"}
    assert policy.model_dump(exclude=rest) == built_in_policy().model_dump(exclude=rest)
    assert not grant(parse("/plan", policy.command_table), Role.ADMIN, Role.WRITE).writes


@pytest.mark.parametrize("target", ["../outside.md", "nowhere.md", "how.md", ".git/config", "."])
async def test_a_folder_follows_a_link_only_to_a_file_of_the_repository(tmp_path, target):
    root = tmp_path / "repository"
    for path, text in {FILE: INSTRUCTED, ".git/config": "a", "../outside.md": "b"}.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    (root / "how.md").symlink_to(target)
    with pytest.raises(InvalidPolicy, match=r"line 3: .* a link to no file in the repository"):
        await load_policy(folder_reader(root))
