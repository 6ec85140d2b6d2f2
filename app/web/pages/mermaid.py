"""Draws a model's Mermaid source as SVG, with `merm`. A picture that would lack a part is refused.

This runs in a worker process, so it imports nothing of the server.
"""

import re
import xml.etree.ElementTree as ET
from dataclasses import replace
from typing import NamedTuple
from unicodedata import east_asian_width

import merm
from merm.ir import Direction
from merm.layout import LayoutConfig, layout_diagram
from merm.layout.statediag import layout_state_diagram
from merm.measure import TextMeasurer
from merm.render.statediag import render_state_svg

MAX_SVG_CHARACTERS = 500_000

_NAMESPACE = "http://www.w3.org/2000/svg"
_ELEMENTS = {"svg", "defs", "g", "marker", "style", "text", "tspan"}
_SHAPES = {"circle", "ellipse", "line", "path", "polygon", "polyline", "rect"}
_SPACING = LayoutConfig(rank_sep=90, node_sep=50)  # Room for the labels of edges.
_EDGE_LABELS = "text { font-family: sans-serif; } .edge-label text { font-size: 12px; }"

_COMMENT = re.compile(r"(?m)^[ \t]*%%.*$")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
# merm needs spaces around the arrow of `a-->b`. The first group passes over quoted labels.
_ARROW_BESIDE_NAME = re.compile(r'("[^"\n]*")|(?<=\w)(?=--[->]|-\.-|==[=>])|(?<=[-.=][-=]>)(?=\w)')
# merm skips these, and any other line of a sequence or state diagram that it cannot read.
_UNSUPPORTED = re.compile(r"(?m)^[ \t]*(?:par|critical|break|end note)\b(?![ \t]*[-=\[({])")
_LABEL = re.compile(r"(?m)^(?![ \t]*(?:class|classDef|style|acc\w+)\b)[^:\n]*(?<!:):(?!:)(.*)$")
_BREAK_OR_SPACE = re.compile(r"<br\s*/?>|\s")
_QUOTED = re.compile(r'(\[?)"([^"]*)"(\]?)')
# merm measures kana and Hangul as narrow letters. While it draws, this follows each wide one.
_FILLER = "\N{HANGUL FILLER}"


class Drawing(NamedTuple):
    svg: str
    style: str
    """The text of its only style sheet."""


def draw(source: str, width: int) -> Drawing:
    """A flowchart that is wider than `width` is drawn from top to bottom."""
    source = _CONTROL.sub("", _COMMENT.sub("", source)).strip()
    padded = "".join(c + _FILLER * (east_asian_width(c) in "WF") for c in source)
    try:
        svg, labels = _render(padded, width)
        if len(svg) > MAX_SVG_CHARACTERS:
            return not_drawn("It has too many parts.")
        root = ET.fromstring(svg.replace(_FILLER, ""))
    except Exception:  # merm raises many kinds of error for a text that it cannot read.
        return not_drawn("Its kind or syntax is not supported.")
    shown = _squeezed("".join(root.itertext()))
    is_whole = all(_squeezed(label) in shown for label in labels)
    is_plain = all(_name(element) in _ELEMENTS | _SHAPES for element in root.iter())
    if _UNSUPPORTED.search(source) or not (is_whole and is_plain):
        return not_drawn("A part of it would be missing.")
    return _finished(root)


def not_drawn(cause: str) -> Drawing:
    """An image too, because the page that shows it has been sent already."""
    root = ET.Element("svg", xmlns=_NAMESPACE, width="340", height="66")
    for number, line in enumerate(("This diagram was not drawn.", cause, "Its source is below.")):
        place = {"x": "4", "y": str(18 + 20 * number), "font-family": "sans-serif"}
        ET.SubElement(root, "text", place).text = line
    return Drawing(ET.tostring(root, "unicode"), "")


def _render(source: str, width: int) -> tuple[str, list[str]]:
    """The SVG, and the labels that it must show."""
    measure = TextMeasurer().measure
    if source.startswith("sequenceDiagram"):
        return merm.render_diagram(source), _LABEL.findall(source)
    if source.startswith("stateDiagram"):
        states = merm.parse_state_diagram(source)
        layout = layout_state_diagram(states, measure, _SPACING)
        return render_state_svg(states, layout), _LABEL.findall(source)
    chart = merm.parse_flowchart(_ARROW_BESIDE_NAME.sub(lambda found: found[1] or " ", source))
    chart = replace(chart, styles=(), classes={})  # A model's CSS could hide or add anything.
    layout = layout_diagram(chart, measure, _SPACING)
    if layout.width > width:
        downwards = replace(chart, direction=Direction.TB)
        if (narrower := layout_diagram(downwards, measure, _SPACING)).width < layout.width:
            chart, layout = downwards, narrower
    return merm.render_svg(chart, layout), [edge.label or "" for edge in chart.edges]


def _finished(root: ET.Element) -> Drawing:
    """Without the quotes around labels, and with all of its style in one sheet."""
    (sheet,) = (element for element in root.iter() if _name(element) == "style")
    rules = [sheet.text or "", _EDGE_LABELS]
    for number, element in enumerate(root.iter()):
        element.tag = _name(element)
        if style := element.attrib.pop("style", ""):
            rules.append(f"#{element.attrib.setdefault('id', f'part-{number}')} {{ {style} }}")
        if quoted := _QUOTED.fullmatch(element.text or ""):
            element.text = "".join(quoted.groups())
    sheet.text = "\n".join(rules)
    root.set("xmlns", _NAMESPACE)
    return Drawing(ET.tostring(root, "unicode"), sheet.text)


def _name(element: ET.Element) -> str:
    return element.tag.removeprefix(f"{{{_NAMESPACE}}}")


def _squeezed(text: str) -> str:
    return _BREAK_OR_SPACE.sub("", text).replace(_FILLER, "")
