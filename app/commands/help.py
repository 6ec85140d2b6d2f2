"""The command table as Markdown, for `/plan-help` and for the docs."""

from app.commands.step_groups import EXAMPLE
from app.commands.table import (
    BUILT_IN,
    OPTION_HELP,
    OPTION_WRITES,
    ArgumentKind,
    CommandSpec,
    CommandTable,
    Option,
)
from app.markdown import blocks, join_words, table


def render_help(commands: CommandTable = BUILT_IN) -> str:
    parts = ["## Groundplan commands", command_table(commands), option_table(commands)]
    parts.append(
        "Start a line with one command, and put its options straight after it. "
        "Nothing is posted, labelled or sent to a chat unless the command asks for it."
    )
    if plan := commands.named("plan"):
        parts.append(f"The everyday form is `{plan.word} --comment`.")
    return blocks(*parts)


def command_table(commands: CommandTable = BUILT_IN) -> str:
    return table(
        ("Command", "What it does", "Options", "Writes by itself", "Who may"),
        [
            (
                f"`{_usage(spec)}`",
                spec.help,
                " ".join(f"`--{option}`" for option in spec.options),
                ", ".join(sorted(spec.own_writes)) or "nothing",
                _who_may_use(spec),
            )
            for spec in commands.rows
        ],
    )


def option_table(commands: CommandTable = BUILT_IN) -> str:
    in_use = [option for option in Option if any(option in spec.options for spec in commands.rows)]
    return table(
        ("Option", "What it does", "Writes"),
        [(f"`--{o}`", OPTION_HELP[o], OPTION_WRITES.get(o, "nothing")) for o in in_use],
    )


def _usage(spec: CommandSpec) -> str:
    argument = {
        ArgumentKind.NOTHING: "",
        ArgumentKind.OPTIONAL_TEXT: f" [{spec.text_name}]",
        ArgumentKind.TEXT: f" {spec.text_name}",
        ArgumentKind.REVISION: " [N]",
        ArgumentKind.PULL_REQUEST: " #PR",
    }
    return spec.word + argument[spec.takes] + (f" [{EXAMPLE}]" if spec.takes_steps else "")


def _who_may_use(spec: CommandSpec) -> str:
    teams = join_words([f"`{team}`" for team in spec.teams], "or")
    return f"{spec.role}, in the team {teams}" if teams else str(spec.role)
