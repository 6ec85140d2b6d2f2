"""What happened in a run, so that a clean result cannot come from a quiet one."""

from collections import Counter
from itertools import pairwise

from bench.chaos.faults import ACKNOWLEDGED
from bench.chaos.observations import Observations, deliveries_of, first_acknowledgement
from bench.chaos.oracle import repeated_calls

Figures = dict[str, int | dict[str, int]]


def figures_of(observed: Observations) -> Figures:
    commands, calls = observed.commands, observed.calls
    answers = [each.status_code for command in commands for each in deliveries_of(command)]
    issues = observed.issues
    neighbours = [pair for issue in issues for pair in pairwise(observed.commands_on(issue))]
    verdicts = [ending.verdict for ending in observed.stored.endings.values()]
    return {
        "Commands": len(commands),
        "Issues": len(issues),
        "Servers killed": len(observed.killed),
        "Deliveries that failed": len(answers) - answers.count(ACKNOWLEDGED),
        "Deliveries acknowledged again": answers.count(ACKNOWLEDGED) - len(commands),
        "Commands acknowledged before an older one": sum(
            first_acknowledgement(newer) < first_acknowledgement(older)
            for older, newer in neighbours
        ),
        "GitHub faults": dict(observed.github_faults.most_common()),
        "Model calls": len(calls),
        "Broken streams": sum(not call.is_whole for call in calls),
        "Model calls made again": sum(1 for _ in repeated_calls(observed)),
        "Writes": dict(Counter(write.kind for write in observed.writes).most_common()),
        "Ends": dict(Counter(verdict.code for verdict in verdicts).most_common()),
        "Seconds": round(observed.seconds),
    }
