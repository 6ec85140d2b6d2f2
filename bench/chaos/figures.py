"""What happened in a run, so that a clean result cannot come from a quiet one."""

import math
from collections import Counter
from itertools import pairwise
from statistics import median

from app.store.records import Status
from bench.chaos.faults import ACKNOWLEDGED
from bench.chaos.observations import Observations, deliveries_of, first_acknowledgement
from bench.chaos.oracle import repeated_calls

Figures = dict[str, int | dict[str, int] | dict[str, float]]


def figures_of(observed: Observations) -> Figures:
    commands, calls = observed.commands, observed.calls
    answers = [each.status_code for command in commands for each in deliveries_of(command)]
    issues = observed.issues
    in_a_row = [pair for issue in issues for pair in pairwise(observed.commands_on(issue))]
    verdicts = [ending.verdict for ending in observed.stored.endings.values()]
    return {
        "Commands": len(commands),
        "Issues": len(issues),
        "Servers killed": len(observed.killed),
        "Deliveries that failed": len(answers) - answers.count(ACKNOWLEDGED),
        "Deliveries acknowledged again": answers.count(ACKNOWLEDGED) - len(commands),
        "Commands acknowledged before an older one": sum(
            first_acknowledgement(newer) < first_acknowledgement(older) for older, newer in in_a_row
        ),
        "GitHub faults": dict(observed.github_faults.most_common()),
        "Model calls": len(calls),
        "Broken streams": sum(call.uses_a_try for call in calls),
        "Overloads": sum(not (call.is_whole or call.uses_a_try) for call in calls),
        "Model calls made again": sum(1 for _ in repeated_calls(observed)),
        "Writes": dict(Counter(write.kind for write in observed.writes).most_common()),
        "Notifications": _notification_figures(observed),
        "Ends": dict(Counter(verdict.code for verdict in verdicts).most_common()),
        "Commands done": _done_by_word(observed),
        "Commands open while the disk was full": sum(map(observed.met_a_full_disk, commands)),
        **_restore_figures(observed),
        **_neighbour_figures(observed),
        "Seconds": round(observed.seconds),
    }


def _done_by_word(observed: Observations) -> dict[str, int]:
    endings = observed.stored.endings
    done = {key for key, ending in endings.items() if ending.verdict.status is Status.DONE}
    words = Counter(each.word for each in observed.commands if each.comment.id in done)
    return dict(words.most_common())


def _notification_figures(observed: Observations) -> dict[str, int]:
    notified = {message.command for message in observed.messages}
    endings = observed.stored.endings
    in_doubt = {key for key, ending in endings.items() if "unconfirmed" in ending.verdict.reason}
    return {
        "arrived": len(observed.messages),
        "unconfirmed": len(in_doubt),
        "unconfirmed and absent": len(in_doubt - notified),
        "repeated": len(observed.messages) - len(notified),
    }


def _restore_figures(observed: Observations) -> Figures:
    if (restore := observed.restore) is None:
        return {}
    at_risk = set(filter(restore.may_forget, observed.commands))
    return {
        "Commands between the backup and the restore": {
            "all": len(at_risk),
            "unfinished in the backup": len(at_risk & restore.backup.acknowledged),
            "shown on GitHub": len(at_risk & restore.shown),
        }
    }


def _neighbour_figures(observed: Observations) -> Figures:
    return {
        times.name: {
            "quiet": round(median(times.quiet), 3),
            "disturbed": round(median(times.disturbed), 3),
            "ratio": round(times.ratio, 2),
            "timings": len(times.disturbed),
        }
        for times in observed.comparisons
        if times.disturbed and median(times.disturbed) < math.inf
    }
