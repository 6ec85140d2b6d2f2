import pytest

from app.config.model_settings import ModelSettings
from app.errors import Failure
from app.llm.limits import Limits


def test_the_limits_are_on_by_default(tmp_path):
    assert Limits.of(ModelSettings.load({}, tmp_path)) == Limits()


def test_each_limit_is_a_setting(tmp_path):
    environ = {
        "GROUNDPLAN_TOOL_TURNS": "1",
        "GROUNDPLAN_DEEP_TOOL_TURNS": "2",
        "GROUNDPLAN_RUN_DOLLARS": "0.5",
        "GROUNDPLAN_RUN_SECONDS": "30",
        "GROUNDPLAN_CONTEXT_TOKENS": "3000",
        "GROUNDPLAN_READABLE_REPOSITORIES": "acme/api, acme/web.js",
    }
    assert Limits.of(ModelSettings.load(environ, tmp_path)) == Limits(
        tool_turns=1,
        deep_tool_turns=2,
        dollars=0.5,
        deadline_seconds=30,
        context_tokens=3000,
        readable_repositories=("acme/api", "acme/web.js"),
    )


def test_choices_take_any_letter_case(tmp_path):
    environ = {"GROUNDPLAN_MODEL": "None", "GROUNDPLAN_PROVIDER": "Bedrock"}
    settings = ModelSettings.load(environ | {"GROUNDPLAN_EFFORT": "HIGH"}, tmp_path)
    assert (settings.uses_model, settings.provider, settings.effort) == (False, "bedrock", "high")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GROUNDPLAN_PROVIDER", "elsewhere"),
        ("GROUNDPLAN_RUN_DOLLARS", "nan"),
        ("GROUNDPLAN_RUN_DOLLARS", "$5"),
        ("GROUNDPLAN_TOOL_TURNS", "-1"),
        ("GROUNDPLAN_PRICE_INPUT", "-3"),
        ("GROUNDPLAN_READABLE_REPOSITORIES", "acme"),
        ("ANTHROPIC_BASE_URL", "gateway.example"),
        ("ANTHROPIC_API_KEY", "sk-ant-pasted…"),
        ("AWS_REGION", "theirs.example/"),
        ("CLOUD_ML_REGION", "theirs.example/"),
    ],
)
def test_a_bad_value_is_named_and_not_shown(tmp_path, name, value):
    provider = {"AWS_REGION": "bedrock", "CLOUD_ML_REGION": "vertex"}.get(name, "anthropic")
    with pytest.raises(Failure, match=f"{name} is not valid") as raised:
        ModelSettings.load({"GROUNDPLAN_PROVIDER": provider} | {name: value}, tmp_path)
    assert value not in raised.value.message


def test_placeholders_for_a_provider_that_is_not_used_do_no_harm(tmp_path):
    (tmp_path / ".env").write_text("AWS_REGION=${REGION}\nANTHROPIC_API_KEY=your key here")
    assert ModelSettings.load({"ANTHROPIC_API_KEY": "key"}, tmp_path).aws_region is None
    assert ModelSettings.load({"GROUNDPLAN_MODEL": "none"}, tmp_path).api_key is None
