"""Finding text that covers other text, or leaves its figure."""

from itertools import combinations
from unittest import mock

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

SLACK = 1.5  # pixels: a text's box is larger than its ink


def collisions(figure):
    drawn, draw = [], Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn.append(text)
        draw(text, renderer)

    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # lays the figure out
    with mock.patch.object(Text, "draw", record):
        canvas.draw()
    outlines = {text: outline(text) for text in drawn}
    boxes = {text: path.get_extents() for text, path in outlines.items()}
    outside = [
        (text.get_text(), "the edge")
        for text, box in boxes.items()
        if figure.bbox.count_contains(box.corners()) < 4
    ]
    return outside + [
        (one.get_text(), other.get_text())
        for one, other in combinations(outlines, 2)
        if boxes[one].overlaps(boxes[other]) and outlines[one].intersects_path(outlines[other])
    ]


def outline(text):
    """Without an annotation's arrow, and slanted as the text is."""
    angle = text.get_rotation() % 90
    text.set_rotation(text.get_rotation() - angle)
    box = Text.get_window_extent(text).padded(-SLACK)
    text.set_rotation(text.get_rotation() + angle)
    anchor = text.get_transform().transform(text.get_unitless_position())
    corners = Path(box.corners()[[0, 1, 3, 2, 0]], closed=True)
    return corners.transformed(Affine2D().rotate_deg_around(*anchor, angle))
