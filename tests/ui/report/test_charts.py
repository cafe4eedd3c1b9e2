from itertools import pairwise

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from tests.support.rounds import rounds
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.ui.report import charts


@pytest.mark.parametrize(
    "days", [range(8), range(-400, -392), range(-400, -365), [-400, -399, -398, 0], range(-900, 0, 20)]
)
def test_date_labels_never_touch(days):
    rounds(dict.fromkeys(days, 800))
    for draw in (charts._my_time, charts._trend):
        canvas = FigureCanvasAgg(draw(load_statistics()))
        canvas.draw()
        labels = canvas.figure.axes[-1].get_xticklabels()
        boxes = sorted((label.get_window_extent() for label in labels), key=lambda box: box.x0)
        assert len(boxes) >= 2
        assert all(left.x1 + 5 < right.x0 for left, right in pairwise(boxes))
