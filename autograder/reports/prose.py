"""Markdown and LaTeX to HTML that runs nothing and fetches nothing, whoever wrote them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_LATEX_LENGTH = 10_000
LONG_LINE = 40
# A few nested macros can expand to gigabytes.
DEFINES_MACRO = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
GROUPS_TERMS = re.compile(r"\\(left|begin)|{[^{}]*[+{]")

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom", "menclose"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "mover", "munder", "munderover"),
    *("mtable", "mtr", "mtd"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "accent", "stretchy", "fence", "form"),
    *("width", "lspace", "rspace", "minsize", "maxsize", "linethickness", "columnalign", "movablelimits"),
}
TEXT_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "img", "div", "span"),
    *("ul", "ol", "li", "h3", "table", "thead", "tbody", "tr", "th", "td"),
}
ATTRIBUTES = dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES) | {
    "a": {"href"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "div": {"class"},
}


@lru_cache(maxsize=2048)
def markdown(text: str) -> Markup:
    return _sanitised(_PARSER.render(text))


@lru_cache(maxsize=2048)
def math(latex: str) -> Markup:
    """A line of working, with full-sized fractions. Browsers never fold math, so a long sum comes in pieces."""
    is_plain_sum = LONG_LINE < len(latex) <= MAX_LATEX_LENGTH and not GROUPS_TERMS.search(latex)
    pieces = latex.replace(" + ", "\0{} + ").split("\0") if is_plain_sum else [latex]
    return _sanitised(" ".join(_mathml(rf"\displaystyle {piece}", piece, "inline") for piece in pieces))


def _sanitised(html: str) -> Markup:
    schemes = {"http", "https", "mailto", "data"}  # The parser lets `data:` through only for pictures.
    return Markup(nh3.clean(html, tags=TEXT_TAGS | MATH_TAGS, attributes=ATTRIBUTES, url_schemes=schemes))


def _mathml(latex: str, written: str, display: str) -> str:
    """MathML, or the LaTeX as it was written where that cannot be converted."""
    as_written = f"<code>{escape(written)}</code>"
    if len(latex) > MAX_LATEX_LENGTH or DEFINES_MACRO.search(latex):
        return as_written
    try:
        root = convert_to_element(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # The converter's errors have no common base.
        return as_written
    # It leaves entities in the tree's text. Its own serialiser would turn `\text{<b>}` into markup.
    for element in root.iter():
        element.text = element.text and unescape(element.text)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _dollars(latex: str, options: Mapping[str, Any]) -> str:
    return _mathml(latex, latex, "block" if options["display_mode"] else "inline")


def _image(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    """An embedded picture is shown. One from elsewhere becomes a link, so opening a page asks nobody."""
    source, label = escape(str(tokens[index].attrs["src"])), escape(tokens[index].content)
    if source.startswith("data:"):
        return f'<img src="{source}" alt="{label}">'
    return f'<a href="{source}">Picture: {label or source}</a>'


_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# Without these two switched off, "$100 to $200" would be math.
_PARSER.use(
    dollarmath_plugin,
    allow_space=False,
    allow_digits=False,
    allow_labels=False,
    double_inline=True,
    renderer=_dollars,
)
_PARSER.add_render_rule("image", _image)
# An author's headings rank below the page's own.
_PARSER.add_render_rule("heading_open", lambda *_: "<h3>")
_PARSER.add_render_rule("heading_close", lambda *_: "</h3>")
