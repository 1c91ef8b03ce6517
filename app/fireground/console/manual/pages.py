"""The manual's Markdown pages, as the HTML that Qt can show."""

import re
from html import escape
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import fmean
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fireground.files import read_text, shipped

DOCS = shipped("docs").resolve()
FIRST_PAGE, README = DOCS / "start.md", DOCS.parent / "README.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_TABLE = {"border": "1", "cellspacing": "0", "cellpadding": "5", "width": "100%"}
"""Qt does not take these from a style sheet."""


def contents() -> dict[str, dict[Path, str]]:
    """Each part of the manual and its pages' titles, as the README's tables list them."""
    parts: dict[str, dict[Path, str]] = {}
    listed = read_text(README).partition("\n## Manual\n")[2]
    for before, token in pairwise(_MARKDOWN.parse(listed)):
        if before.type == "heading_open":
            pages = parts[token.content] = {}
        elif before.type == "td_open":
            for link, words in pairwise(token.children or []):
                if link.type == "link_open":
                    pages[_target(README, link.attrs["href"])] = words.content
    return parts


def as_html(page: Path) -> str:
    """A file that is not Markdown, such as a rubric that a page links to, is shown as it is."""
    text = read_text(page)
    if page.suffix != ".md":
        where = f"<p>This file is in the folder {escape(str(page.parent))}</p>"
        return f"<h1>{escape(page.name)}</h1>{where}<pre>{escape(text)}</pre>"
    tokens = _MARKDOWN.parse(text)
    for number, (before, token) in enumerate(pairwise(tokens)):
        if before.type == "table_open":
            before.attrs.update(_TABLE)
            _share_width(list(takewhile(lambda each: each.type != "table_close", tokens[number:])))
        if before.type == "heading_open":
            before.attrs["id"] = _anchor(token.content)
        _resolve_links(page, token.children or [])
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})


def _share_width(table: list[Token]) -> None:
    """Qt would make all columns of long text equally wide, however little some of them hold."""
    headings = [token for token in table if token.type == "th_open"]
    cells = [
        "".join(part.content for part in token.children or [])
        for token in table
        if token.type == "inline"
    ]
    needs = []
    for number in range(len(headings)):
        column = cells[number :: len(headings)]
        longest_word = max(map(len, " ".join(column).split()), default=1)
        needs.append(longest_word + fmean(map(len, column)) / 3)
    for heading, need in zip(headings, needs, strict=True):
        heading.attrs["width"] = f"{100 * need / sum(needs):.0f}%"


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that one link serves both."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _target(page: Path, address: object) -> Path:
    return (page.parent / (unquote(urlsplit(str(address)).path) or page.name)).resolve()


def _resolve_links(page: Path, tokens: list[Token]) -> None:
    for number, token in enumerate(tokens):
        if token.type == "image":
            token.attrs["src"] = _target(page, token.attrs["src"]).as_uri()
        if token.type != "link_open" or (address := urlsplit(str(token.attrs["href"]))).scheme:
            continue
        target = _target(page, address.path)
        if target.is_file() or target.suffix == ".md":
            token.attrs["href"] = target.as_uri() + ("#" + address.fragment).rstrip("#")
        else:
            # A folder cannot be shown, and an installed copy has no tests or tools.
            close = next(each for each in tokens[number:] if each.type == "link_close")
            place = target.relative_to(DOCS.parent).as_posix()
            token.type, token.content = "text", ""
            close.type, close.content = "text", f" ({place} in Fireground's source code)"
