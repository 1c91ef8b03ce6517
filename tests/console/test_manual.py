import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from support import ROOT

from fireground.console.manual import pages

PAGES = [pages.README, *sorted(pages.DOCS.glob("*.md"))]


def addresses(html, attribute):
    return [unescape(found) for found in re.findall(f' {attribute}="([^"]*)"', html)]


@pytest.fixture
def help_button(qtbot):
    window = pytest.importorskip("fireground.console.launcher.window", exc_type=ImportError)
    qtbot.addWidget(launcher := window.Launcher())
    (button := launcher.tabs.cornerWidget()).click()
    qtbot.addWidget(button.manual)
    yield button  # noqa: PT022 - the launcher owns the button, and must outlive the test


def test_every_link_and_picture_in_the_manual_resolves():
    anchors = {page: addresses(pages.as_html(page), "id") for page in PAGES}
    broken, pictures = [], set()
    for page in PAGES:
        written = MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
        pictures |= {page.parent / name for name in addresses(written, "src")}
        for link in map(urlsplit, addresses(written, "href")):
            target = (page.parent / (unquote(link.path) or page.name)).resolve()
            found = link.fragment in anchors.get(target, []) if link.fragment else target.exists()
            if not (found or link.scheme):
                broken.append(f"{page.name}: {link.geturl()}")
    assert broken == []
    assert pictures == set(pages.DOCS.iterdir()) - set(PAGES)
    for picture in pictures:
        Image.open(picture).close()


def test_the_contents_begin_with_the_first_page_and_leave_none_out():
    listed = [page for part in pages.contents().values() for page in part]
    assert listed[0] == pages.FIRST_PAGE
    assert sorted(listed) == PAGES[1:]


def test_a_source_file_that_is_not_installed_is_named_and_not_linked(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "DOCS", docs := tmp_path / "Łukasz Ö #1" / "docs")
    docs.mkdir(parents=True)
    (rubric := docs.parent / "rubric.toml").write_text("# <b> & points")
    (page := docs / "a.md").write_text("[The `test`](../tests/a.py), [the rubric](../rubric.toml)")
    html = pages.as_html(page)
    assert "The <code>test</code> (tests/a.py in Fireground's source code)," in html
    assert addresses(html, "href") == [rubric.as_uri()]
    assert "<pre># &lt;b&gt; &amp; points</pre>" in pages.as_html(rubric)


def test_help_opens_the_first_page_with_its_pictures_fitted(help_button, qtbot):
    manual = help_button.manual
    view = manual.view
    assert (manual.isVisible(), view.page) == (True, ROOT / "docs/start.md")
    assert view.toPlainText().startswith("Start here")
    names = addresses(pages.as_html(view.page), "src")
    for width in (1300, 800):
        manual.resize(width, 600)
        qtbot.waitUntil(lambda width=width: manual.width() == width)
        shown = [view.document().resource(2, type(view.source())(name)) for name in names]
        assert len(shown) >= 4
        assert 0.8 * view.width() < max(picture.width() for picture in shown) < view.width()
        assert min(picture.width() for picture in shown) > 300


def test_links_the_contents_and_back_turn_the_page(help_button):
    manual = help_button.manual
    view, url = manual.view, type(manual.view.source())
    links = addresses(pages.as_html(pages.DOCS / "scoring.md"), "href")
    view.anchorClicked.emit(url((pages.DOCS / "scoring.md").as_uri() + "#raters"))
    assert manual.contents.currentItem().text(0) == "Scores"
    assert view.verticalScrollBar().value() > 1000
    view.anchorClicked.emit(url(next(link for link in links if link.endswith("rubric.toml"))))
    assert "no_primary_search" in view.toPlainText()
    manual.back.click()
    assert view.toPlainText().startswith("Scores")
    manual.contents.setCurrentItem(manual.entries[pages.DOCS / "exams.md"])
    assert view.toPlainText().startswith("Exams")


def test_a_search_lists_the_pages_with_those_words_and_goes_through_them(help_button):
    manual, seen = help_button.manual, set[Path]()
    manual.search.setText("FINGERPRINT")
    listed = {page for page, entry in manual.entries.items() if not entry.isHidden()}
    assert pages.DOCS / "records.md" in listed
    assert pages.DOCS / "solver.md" not in listed
    for _ in range(20):
        manual.search.returnPressed.emit()
        assert manual.view.textCursor().selectedText().lower() == "fingerprint"
        seen.add(manual.view.page)
    assert seen == listed
