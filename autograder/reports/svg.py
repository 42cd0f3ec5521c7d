"""A matplotlib drawing as SVG that can stand inside a page with a strict content security policy."""

import io
import re
import threading
import warnings
from collections.abc import Callable
from hashlib import sha256
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine

INK, MUTED = "#1f2933", "#52606d"
WIDTH, HEIGHT = 4.8, 3.2
STYLE: dict[str, Any] = {
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,  # A column's name may hold dollar signs.
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 8),
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "svg.fonttype": "none",
    "svg.hashsalt": "the same bytes on every run",
}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# matplotlib's settings are global, and the server has many threads.
_drawing = threading.Lock()


def inline_svg(draw: Callable[[Axes], None], description: str, height: float = HEIGHT) -> Markup:
    out = io.StringIO()
    with _drawing, matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser sets the text, in its own fonts.
        figure = Figure(figsize=(WIDTH, height))
        draw(figure.add_subplot())
        TightLayoutEngine(pad=0.8).execute(figure)  # As the figure's own engine, it would draw twice.
        figure.savefig(out, format="svg", dpi=200, transparent=True, metadata={"Date": None})
    root = _for_html(NOT_IN_XML.sub(" ", out.getvalue()))
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": description}
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _for_html(svg: str) -> ElementTree.Element:
    """Without namespaces, style sheets or ids that another plot on the page would share."""
    root = ElementTree.fromstring(svg)
    own = sha256(svg.encode()).hexdigest()[:6]
    for element in root.iter():
        element.tag = _local(element.tag)
        element[:] = [child for child in element if _local(child.tag) not in ("style", "metadata")]
        element.tail = None
        attributes = {_local(name): " ".join(value.split()) for name, value in element.attrib.items()}
        for declaration in filter(str.strip, attributes.pop("style", "").split(";")):
            name, _, value = declaration.partition(":")
            if name.strip() not in ("font", "font-family"):
                attributes[name.strip()] = value.strip()
        if (name := attributes.pop("id", "")) and element.tag != "g":
            attributes["id"] = own + name
        for reference in attributes.keys() & {"href", "clip-path"}:
            attributes[reference] = attributes[reference].replace("#", f"#{own}")
        element.attrib = attributes
    return root


def _local(name: str) -> str:
    return name.rpartition("}")[2]
