"""The names of the built-in commands."""

from enum import StrEnum


class CommandName(StrEnum):
    """One member for each built-in command. A member without a handler fails the type check."""

    PLAN = "plan"
    REVISE = "revise"
    APPROVE = "approve"
    PUBLISH = "publish"
    BLOCK = "block"
    REOPEN_PLAN = "reopen-plan"
    TRIAGE = "triage"
    PLAN_SPLIT = "plan-split"
    PLAN_CHECK = "plan-check"
    PLAN_CANCEL = "plan-cancel"
    PLAN_STATUS = "plan-status"
    PLAN_HELP = "plan-help"
