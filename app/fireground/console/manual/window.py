"""The window in which the manual is read."""

from pathlib import Path
from typing import Any

from PyQt5.QtCore import Qt, QUrl
from PyQt5.QtGui import QColor, QDesktopServices, QImage, QKeySequence, QResizeEvent, QTextDocument
from PyQt5.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QPushButton,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from fireground.console.manual import pages
from fireground.console.style import style_sheet
from fireground.files import read_text

_CONTENTS_WIDTH, _MARGIN = 250, 18
_PICTURE = QTextDocument.ResourceType.ImageResource
_PAGE_STYLE = """
a { color: #0b57b0; }
li { margin-bottom: 4px; }
h2, h3 { margin-top: 22px; }
pre { background-color: #eef0f3; font-size: 13px; white-space: pre-wrap; }
table { border-collapse: collapse; border-color: #c3c9d2; border-style: solid; margin: 6px 0; }
th { background-color: #eef0f3; text-align: left; }
"""


class PageView(QTextBrowser):
    """One page at a time, with a history of those that were read."""

    def __init__(self) -> None:
        super().__init__()
        self._pictures: set[QUrl] = set()
        self.page = Path()
        self.sourceChanged.connect(self._note_page)
        self.setOpenLinks(False)
        self.anchorClicked.connect(self.follow)
        self.setStyleSheet("QTextBrowser { background: white; color: #15171b; font-size: 15px; }")
        self.setMinimumWidth(400)
        # A bar that came and went would change the width, and with it the pictures.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        if document := self.document():
            document.setDefaultStyleSheet(_PAGE_STYLE)
            document.setDocumentMargin(_MARGIN)

    def _note_page(self, link: QUrl) -> None:
        """While Qt says that the page has changed, its own `source` still gives the old one."""
        self.page = Path(link.toLocalFile())

    def follow(self, link: QUrl) -> None:
        if link.isLocalFile():
            self.setSource(link, QTextDocument.ResourceType.HtmlResource)
        else:
            QDesktopServices.openUrl(link)

    def loadResource(self, kind: int, name: QUrl) -> Any:  # noqa: N802 - Qt's name
        if kind == _PICTURE:
            self._pictures.add(QUrl(name))
            return self._fitted(name)
        self._pictures.clear()
        return pages.as_html(Path(name.toLocalFile()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:  # noqa: N802 - Qt's name
        if document := self.document():
            for name in self._pictures:
                document.addResource(_PICTURE, name, self._fitted(name))
        super().resizeEvent(event)

    def _fitted(self, name: QUrl) -> QImage:
        """Qt's own scaling of a picture in a page would make its lettering unreadable."""
        picture, density = QImage(name.toLocalFile()), self.devicePixelRatioF()
        width = round(min(picture.width(), self.width() - 4 * _MARGIN) * density)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(density)
        return picture


class Manual(QWidget):
    """The contents, a search and the page that is being read."""

    def __init__(self) -> None:
        # With the launcher as its parent, it would always lie over the page that it describes.
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setStyleSheet(style_sheet(14))
        self.view, self.contents = PageView(), QTreeWidget()
        self.back, self.search = QPushButton("Back"), QLineEdit()
        self.entries: dict[Path, QTreeWidgetItem] = {}
        for name, titles in pages.contents().items():
            part = QTreeWidgetItem(self.contents, [name.upper()])
            part.setFlags(Qt.ItemFlag.ItemIsEnabled)
            part.setForeground(0, QColor("#ffc247"))
            self.entries |= {page: QTreeWidgetItem(part, [title]) for page, title in titles.items()}
        self.entries[pages.README] = QTreeWidgetItem(self.contents, ["About Fireground"])
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(0)
        self.contents.setItemsExpandable(False)
        self.contents.expandAll()
        self.contents.setFixedWidth(_CONTENTS_WIDTH)
        self.contents.itemSelectionChanged.connect(self._turn_to_chosen)
        self.search.setPlaceholderText("Search the manual. Enter finds the next.")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._list_pages_with)
        self.search.returnPressed.connect(self._find_next)
        self.back.setShortcut(QKeySequence.StandardKey.Back)
        self.back.clicked.connect(self.view.backward)
        self.view.backwardAvailable.connect(self.back.setEnabled)
        self.view.sourceChanged.connect(self._mark_page)
        grid = QGridLayout(self)
        grid.addWidget(self.back, 0, 0)
        grid.addWidget(self.search, 0, 1)
        grid.addWidget(self.contents, 1, 0)
        grid.addWidget(self.view, 1, 1)
        self.setWindowTitle("Fireground manual")
        self.resize(1140, 660)
        self.turn_to(pages.FIRST_PAGE)

    def turn_to(self, page: Path) -> None:
        self.view.follow(QUrl.fromLocalFile(str(page)))

    def _turn_to_chosen(self) -> None:
        for page, entry in self.entries.items():
            if entry.isSelected() and page != self.view.page:
                self.turn_to(page)
                self.view.find(self.search.text())
                return

    def _mark_page(self) -> None:
        self.contents.setCurrentItem(self.entries.get(self.view.page))

    def _list_pages_with(self, words: str) -> None:
        for page, entry in self.entries.items():
            text = " ".join(read_text(page).casefold().split())
            entry.setHidden(words.casefold() not in text)

    def _find_next(self) -> None:
        """After the last on this page comes the first on the next page that has any."""
        listed = [page for page, entry in self.entries.items() if not entry.isHidden()]
        if listed and self.search.text() and not self.view.find(self.search.text()):
            after = listed.index(self.view.page) + 1 if self.view.page in listed else 0
            self.turn_to(listed[after % len(listed)])
            self.view.moveCursor(self.view.textCursor().MoveOperation.Start)
            self.view.find(self.search.text())


class HelpButton(QPushButton):
    """Opens the manual, and brings it back at the page where it was left."""

    def __init__(self) -> None:
        super().__init__("Help")
        self.manual: Manual | None = None
        self.setObjectName("help")
        self.setShortcut(QKeySequence("F1"))
        self.clicked.connect(self._open)

    def _open(self) -> None:
        self.manual = self.manual or Manual()
        if self.manual.isMinimized():
            self.manual.showNormal()
        self.manual.show()
        self.manual.activateWindow()
