"""Text over the picture: the clock, labels, the radio, a legend and the keys."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import distribution

from direct.showbase.ShowBase import ShowBase
from panda3d.core import CardMaker, DynamicTextFont, Filename, NodePath, Point2, Point3, TextNode

from fireground.radio.phrasing.log import LogEntry
from fireground.view.ui.legends import Legend

CAPTION_S = 8
PREPARING = "Getting the street ready.\nWithout a graphics card, this can take half a minute."
_NOT_ON_THE_RADIO = ("task_started", "order_refused", "branch_changed")
# Panda3D takes control characters as markup.
_PLAIN = dict.fromkeys([*range(10), *range(11, 32)], " ")


def on_the_radio(event: LogEntry) -> bool:
    return event.kind not in _NOT_ON_THE_RADIO


@cache
def _font() -> DynamicTextFont:
    """The debrief's. Panda3D's own has no accents, and its zero looks like a small o."""
    path = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    font = DynamicTextFont(Filename.from_os_specific(str(path)))
    font.set_pixels_per_unit(48)
    return font


class Caption:
    """A piece of text over the picture, on a dark ground."""

    def __init__(
        self, parent: NodePath, at: tuple[float, float], size: float, align: int, wrap: float = 0
    ) -> None:
        self._words, self._said = TextNode("words"), ""
        self._words.set_font(_font())
        self._words.set_align(align)
        self._words.set_card_color(0.03, 0.04, 0.06, 0.62)
        self._words.set_card_as_margin(0.35, 0.35, 0.12, 0.12)
        if wrap:
            self._words.set_wordwrap(wrap)
        self.node = parent.attach_new_node(self._words)
        self.node.set_transparency(True)
        self.node.set_scale(size)
        self.node.set_pos(at[0], 0, at[1])
        self.node.hide()

    def say(self, text: str) -> None:
        if text != self._said:
            self._said = text
            self._words.set_text(text.translate(_PLAIN))
            self.node.show() if text else self.node.hide()

    def unsay(self, text: str) -> None:
        """Take it down, unless something else has been said since."""
        if text == self._said:
            self.say("")

    @property
    def height(self) -> float:
        return float(self._words.get_height() * self.node.get_sz())


def card(parent: NodePath, frame: Sequence[float], colour: Sequence[float]) -> NodePath:
    maker = CardMaker("card")
    maker.set_frame(*frame)
    node = parent.attach_new_node(maker.generate())
    node.set_color(*colour)
    node.set_transparency(True)
    return node


class Overlay:
    """All that is written over the picture: clock, labels, radio, legend and keys."""

    def __init__(self, base: ShowBase, foot: float = 0.0) -> None:
        """`foot` is the height at the bottom of the window to keep clear."""
        self._base, self._foot = base, foot
        self.clock = Caption(base.a2dTopLeft, (0.06, -0.11), 0.08, TextNode.A_left)
        self.radio = Caption(base.a2dTopRight, (-0.05, -0.08), 0.044, TextNode.A_right, 26)
        self.notice = Caption(base.aspect2d, (0, 0.3), 0.06, TextNode.A_center, 30)
        self.hint = Caption(base.a2dTopLeft, (0.05, -0.22), 0.044, TextNode.A_left, 24)
        self.hint.node.set_color_scale(0.66, 0.84, 1, 1)
        self._help = Caption(base.a2dBottomLeft, (0.05, 0), 0.042, TextNode.A_left)
        self._labels: dict[str, Caption] = {}
        self._legend: tuple[Legend | None, NodePath] = (
            None,
            base.a2dTopLeft.attach_new_node("key"),
        )

    def announce(self, text: str) -> None:
        """Put a notice on the screen at once, before work that will hold up the next frame."""
        self.notice.say(text)
        self._base.graphicsEngine.render_frame()
        self._base.graphicsEngine.flip_frame()

    def help(self, text: str) -> None:
        self._help.say(text)
        self._help.node.set_z(self._foot + self._help.height)

    def label(self, points: Mapping[str, Point3]) -> None:
        """Each is as the camera sees it. A single letter is a side's, and is drawn larger."""
        for name in points.keys() - self._labels.keys():
            size = 0.075 if len(name) == 1 else 0.045
            self._labels[name] = Caption(self._base.aspect2d, (0, 0), size, TextNode.A_center)
        spot = Point2()
        for name, words in self._labels.items():
            shown = name in points and self._base.camLens.project(points[name], spot)
            words.say(name if shown else "")
            if shown:
                words.node.set_pos(self._base.render2d, spot.x, 0, spot.y)

    def show_legend(self, legend: Legend | None) -> None:
        drawn, node = self._legend
        if legend is drawn:
            return
        self._legend = (legend, node)
        node.node().remove_all_children()
        if legend:
            Caption(node, (0.05, -0.25), 0.05, TextNode.A_left).say(legend.title)
            for row, (value, colour) in enumerate(reversed(legend.marks.items())):
                z = -0.33 - 0.062 * row
                card(node, (0.033, 0.11, z - 0.018, z + 0.044), (*colour, 1))
                Caption(node, (0.13, z), 0.048, TextNode.A_left).say(legend.label(value))
