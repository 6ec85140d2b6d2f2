"""What happened in a run, so that a clean result cannot come from a quiet one."""

from collections import Counter
from itertools import pairwise

from bench.chaos.courier import ACKNOWLEDGED
from bench.chaos.evidence import Evidence, deliveries_of, first_acknowledgement
from bench.chaos.oracle import repeated_calls

Figures = dict[str, int | dict[str, int]]


def figures_of(evidence: Evidence) -> Figures:
    orders, calls = evidence.orders, evidence.calls
    answers = [each.status_code for order in orders for each in deliveries_of(order)]
    issues = evidence.issues
    neighbours = [pair for issue in issues for pair in pairwise(evidence.orders_on(issue))]
    verdicts = [ending.verdict for ending in evidence.claims.endings.values()]
    return {
        "Commands": len(orders),
        "Issues": len(issues),
        "Servers killed": len(evidence.killed),
        "Deliveries that failed": len(answers) - answers.count(ACKNOWLEDGED),
        "Deliveries acknowledged again": answers.count(ACKNOWLEDGED) - len(orders),
        "Commands acknowledged before an older one": sum(
            first_acknowledgement(newer) < first_acknowledgement(older)
            for older, newer in neighbours
        ),
        "GitHub faults": dict(evidence.github_faults.most_common()),
        "Model calls": len(calls),
        "Broken streams": sum(not call.is_whole for call in calls),
        "Model calls made again": sum(1 for _ in repeated_calls(evidence)),
        "Writes": dict(Counter(write.kind for write in evidence.writes).most_common()),
        "Ends": dict(Counter(verdict.code for verdict in verdicts).most_common()),
        "Seconds": round(evidence.seconds),
    }
