"""What the model is shown beside the investigation's evidence: candidates, labels and templates."""

from collections.abc import Iterable, Mapping

from app.investigation.discussion import shown_item
from app.investigation.framing import framed
from app.text.invisible import without_invisible
from app.text.secrets import redact
from app.triage.candidates import Candidate, Lineup

LONGEST_CANDIDATE = 4_000
LONGEST_FORM = 3_000
MOST_DESCRIBED_LABELS = 200
_SHORTEST_USEFUL = 400
_GAP = "\n\n"
_CUT = "\n[Cut: the middle is not shown.]\n"


def briefing(lineup: Lineup, labels: Mapping[str, str], forms: Mapping[str, str], room: int) -> str:
    """It follows the evidence. To fit `room` characters, candidates are cut, templates dropped."""
    parts = [framed("labels", _labels(labels))]
    frames = [_candidate(each, 0) for each in lineup.candidates]
    share = (room - _size([*parts, *frames])) // max(1, len(frames))
    longest = max(_SHORTEST_USEFUL, min(LONGEST_CANDIDATE, share))
    parts += [_candidate(each, longest) for each in lineup.candidates]
    for path, text in forms.items():
        form = framed("issue template", _shortened(text, LONGEST_FORM), path=path)
        if _size([*parts, form]) <= room:
            parts.append(form)
    return "".join(_GAP + part for part in parts)


def _size(parts: Iterable[str]) -> int:
    return sum(len(_GAP + part) for part in parts)


def _labels(labels: Mapping[str, str]) -> str:
    is_described = len(labels) <= MOST_DESCRIBED_LABELS
    lines = (f"{name}\t{labels[name] if is_described else ''}".strip() for name in sorted(labels))
    return redact(without_invisible("\n".join(lines)))


def _candidate(candidate: Candidate, longest: int) -> str:
    issue = candidate.report.issue
    name, body = f"#{issue.number}", _shortened(issue.body, longest)
    shown = shown_item(name, issue.model_copy(update={"body": body}), "candidate").text
    shared = "\n".join(link.in_words for link in candidate.links)
    return f"{shown}\n{framed('found by code', shared, candidate=name)}" if shared else shown


def _shortened(text: str, longest: int) -> str:
    """A report begins with the complaint, and a pasted log ends with the error."""
    if len(text) <= longest:
        return text
    return text[: longest * 2 // 3] + _CUT + text[len(text) - longest // 3 :]
