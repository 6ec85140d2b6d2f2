"""The only module of this folder that imports internal names. Follow a move or a rename here."""

import importlib
import pkgutil

import app.config
from app.cli.main import build
from app.commands.table import BUILT_IN, CommandSpec
from app.config.environment import EnvironmentSettings
from app.config.policy.load import built_in_policy
from app.domain.roles import Role
from app.domain.writes import WriteScope


def command_line():
    return build([])


def comment_commands():
    for row in BUILT_IN.rows:
        yield {
            "word": row.word,
            "takes": row.takes.name.lower(),
            "role": str(row.role),
            "writes": sorted(row.own_writes),
            "options": row.options,
        }


def setting_names():
    for module in pkgutil.walk_packages(app.config.__path__, "app.config."):
        importlib.import_module(module.name)
    classes = [EnvironmentSettings]
    for settings in classes:
        classes += (each for each in settings.__subclasses__() if each.__module__[:4] == "app.")
        yield from map(settings.name_of, settings.model_fields)


def add_command(monkeypatch, name):
    """Extend the table as a later version might, with a row that is as permissive as can be."""
    built_in_policy()  # It is cached, and other tests must not find the new row in it.
    row = CommandSpec(
        name,
        "Added later",
        own_writes=frozenset({WriteScope.COMMENT}),
        skips_queue=True,
        role=Role.TRIAGE,
    )
    monkeypatch.setitem(vars(BUILT_IN), "rows", (*BUILT_IN.rows, row))
