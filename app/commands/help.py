"""The command table as Markdown, for `/plan-help` and for the docs."""

from collections.abc import Iterable

from app.commands.table import (
    BUILT_IN,
    OPTION_HELP,
    OPTION_WRITES,
    ArgumentKind,
    CommandSpec,
    CommandTable,
    Option,
)
from app.markdown.phrases import listed


def render_help(vocabulary: CommandTable = BUILT_IN) -> str:
    parts = ["## Groundplan commands", command_table(vocabulary), option_table(vocabulary)]
    parts.append(
        "Start a line with one command, and put its options straight after it. "
        "Nothing is posted or labelled unless the command asks for it."
    )
    if plan := vocabulary.named("plan"):
        parts.append(f"The everyday form is `{plan.word} --comment`.")
    return "\n\n".join(parts)


def command_table(vocabulary: CommandTable = BUILT_IN) -> str:
    return _table(
        ("Command", "What it does", "Options", "Writes by itself", "Who may"),
        (
            (
                f"`{_usage(row)}`",
                row.help,
                " ".join(f"`--{option}`" for option in row.options),
                ", ".join(sorted(row.own_writes)) or "nothing",
                _who(row),
            )
            for row in vocabulary.rows
        ),
    )


def option_table(vocabulary: CommandTable = BUILT_IN) -> str:
    in_use = [option for option in Option if any(option in row.options for row in vocabulary.rows)]
    return _table(
        ("Option", "What it does", "Writes"),
        ((f"`--{o}`", OPTION_HELP[o], OPTION_WRITES.get(o, "nothing")) for o in in_use),
    )


def _usage(row: CommandSpec) -> str:
    argument = {
        ArgumentKind.NOTHING: "",
        ArgumentKind.OPTIONAL_TEXT: f" [{row.text_name}]",
        ArgumentKind.TEXT: f" {row.text_name}",
        ArgumentKind.REVISION: " [N]",
        ArgumentKind.PULL_REQUEST: " #PR",
    }
    return row.word + argument[row.takes]


def _who(row: CommandSpec) -> str:
    teams = listed([f"`{team}`" for team in row.teams], "or")
    return f"{row.role}, in the team {teams}" if teams else str(row.role)


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [heads, ("---",) * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
