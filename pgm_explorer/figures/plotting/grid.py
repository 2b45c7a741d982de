"""Panels in rows, with room around each plot for its heading, axes and captions."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain

from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel, TypesetBlock
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.plotting import frame
from pgm_explorer.figures.plotting.text import folded, wrapped
from pgm_explorer.scene.view import Bounds

LINE = 1.35  # in text sizes, like the other lengths here
CARD = 2.9  # the height of a panel's card
_SMALLEST_PLOT = 8.0  # in canvas units
_SIDE_TEXT = 14, 19  # the least and the greatest width of the text beside a single plot
_NARROW = 22  # on screen, a plot narrower than this splits its longer captions
# Phrases are joined by commas, because a middle dot between formulas would read as a product.
_SCREEN_SEPARATOR, _SLIDE_SEPARATOR = ",  ", ", "


class PanelGrid:
    """Rows of aligned plots of equal height, with room for the text of all the `charts`."""

    def __init__(self, charts: Sequence[Chart], area: Box, columns: int, canvas: Canvas) -> None:
        self._charts, self._area, self._columns, self._canvas = charts, area, columns, canvas
        self.area = area  # as given; square plots use only part of it
        self._panels = panels = charts[-1].panels
        self._linked = charts[-1].linked
        self._rows = math.ceil(len(panels) / columns)
        # On a slide, linked plots have one name under them all.
        self._shared_x_name = self._linked and not canvas.style.live
        self._abbreviated: Collection[int] = ()  # the indices of the shortened caption lines
        self._split_captions: set[tuple[int, int]] = set()
        self._arrange([frame.y_margin(panel.y, canvas) for panel in panels])
        if not canvas.style.live:
            self._arrange([self._snug_margin(index) for index in range(len(panels))])
        self._square = all(panel.square for panel in panels)
        if self._square:
            self._make_square()
        short_side = min(*self._widths, self._height)
        self.smallest = 0.0 if self._overflows else short_side
        # Several rows are penalised, because plots in one row are easier to compare.
        self.merit = short_side * (1 if self._rows == 1 else 0.85)
        if not canvas.style.live:
            # A wide plot is worth a little more than its short side, and a tall thin one less.
            aspect, filled = min(self._widths) / self._height, len(panels) / (self._rows * columns)
            shape = min(aspect, 3) ** 0.25 if aspect > 1 else min(1.6 * aspect, 1) ** 0.4
            self.merit *= shape * filled**0.6 * (0.8 if self._overflows else 1)

    def labels_y(self, index: int) -> bool:
        return not self._linked or index % self._columns == 0

    def labels_x(self, index: int) -> bool:
        return True

    def y_name_box(self, index: int, box: Box) -> Box | None:
        """Return the box beside which this plot's y axis name is centred, or None for no name."""
        return box

    def boxes(self, index: int) -> tuple[Box, Box]:
        """Return the boxes of a panel's plot and heading, on whole units for sharp edges."""
        row, column = divmod(index, self._columns)
        x, width = round(self._lefts[column]), self._widths[column]
        y = round(self._area.y + row * self._row_pitch + self._heading_height)
        plot_width = self._height if self._square else width
        return Box(x, y, plot_width, self._height), Box(
            x, y - self._heading_height, width, self._heading_height
        )

    def x_name_box(self, index: int, box: Box) -> Box | None:
        """Return the box under which this plot's x axis name is centred, or None for no name."""
        if not self._shared_x_name:
            return box
        if index != (self._rows - 1) * self._columns:
            return None
        return box._replace(width=self._span(len(self._panels) - index))

    def caption_box(self, index: int, box: Box) -> Box:
        """Return the box from whose top left corner a panel's captions start."""
        unnamed = self._shared_x_name and index // self._columns < self._rows - 1
        below = self._tick_height + (0 if unnamed else self._name_height)
        return box._replace(y=box.y + box.height + below)

    def caption_lines(self, panel: Panel, width: float) -> list[str]:
        if self._canvas.style.live:
            # The break must not depend on the numbers, or the plots would jump during a drag.
            narrow = width < _NARROW * self._canvas.text
            return [
                _SCREEN_SEPARATOR.join(filter(None, line))
                for phrases in panel.captions
                for line in ((phrases[:1], phrases[1:]) if narrow and phrases[2:] else (phrases,))
            ]
        em = self._canvas.text
        room = width + self._canvas.style.overhang * em
        return [
            line
            for index, phrases in enumerate(_captions(panel, self._abbreviated))
            for joined in (
                phrases
                if (index, len(phrases)) in self._split_captions
                else _joined(phrases, room, em)
            )
            for line in folded(joined, em, room, 6)
        ]

    def formula(self, panel: Panel, width: float) -> TypesetBlock | None:
        return (
            panel.formula(width + self._canvas.style.overhang * self._canvas.text)
            if panel.formula
            else None
        )

    def _arrange(self, margins: list[float]) -> None:
        panels, area, columns, canvas = self._panels, self._area, self._columns, self._canvas
        em, rows, gap = canvas.text, self._rows, canvas.style.gap * canvas.text
        margins = [max(margins[c::columns]) * self.labels_y(c) for c in range(columns)]
        weights = [panel.weight for panel in panels] if rows == 1 else [1.0] * columns
        spare = area.width - sum(margins) - (columns - 1) * gap
        self._widths = [max(spare * w // sum(weights), _SMALLEST_PLOT) for w in weights]
        self._lefts = [
            area.x + sum(margins[: c + 1]) + sum(self._widths[:c]) + c * gap for c in range(columns)
        ]
        panel_widths = [
            (panel, self._widths[index % columns])
            for chart in self._charts
            for index, panel in enumerate(chart.panels)
        ]
        titles = (
            frame.heading_lines(p.title, p.subtitle, w, canvas) for p, w in panel_widths if p.title
        )
        self._heading_height = frame.heading_height(max(titles, default=0), canvas)
        self._tick_height = canvas.style.tick_line * em * any(panel.x for panel in panels)
        self._name_height = frame.NAME_LINE * em * max(map(self._name_lines, range(len(panels))))
        if not canvas.style.live:
            rooms = [(panel, width + canvas.style.overhang * em) for panel, width in panel_widths]
            self._abbreviated = {
                index
                for panel, room in rooms
                for index, phrases in enumerate(panel.captions)
                if len(_joined(phrases, room, em)) > 1
            }
            self._split_captions = _uneven_captions(rooms, self._abbreviated, em)
        lines = max(len(self.caption_lines(panel, width)) for panel, width in panel_widths)
        formulas = [
            (f, width) for panel, width in panel_widths if (f := self.formula(panel, width))
        ]
        unbreakable = [(formula.width, width) for formula, width in formulas]
        if self._shared_x_name:  # "15 parameters" on two lines is worse than no caption
            summaries = (
                (_captions(p, self._abbreviated)[0][:1], width)
                for p, width in panel_widths
                if p.captions
            )
            unbreakable += [(text_width(s, em), width) for line, width in summaries for s in line]
        self._overflows = any(
            needed > width + self._canvas.style.overhang * em for needed, width in unbreakable
        )
        self.formula_drop = lines * LINE * em
        captions = lines * LINE + max((f.height for f, _ in formulas), default=0) / em
        captions += canvas.style.caption_gap * (captions > 0)
        captions += CARD if any(panel.card for panel in panels) else 0
        shared_name_height = self._name_height * self._shared_x_name
        self._row_pitch = (area.height + 0.4 * em - shared_name_height) / rows
        text_height = (
            self._heading_height
            + self._tick_height
            + self._name_height
            - shared_name_height
            + (captions + 0.4) * em
        )
        self._height = max((self._row_pitch - text_height) // 1, _SMALLEST_PLOT)

    def _make_square(self) -> None:
        """Make the plots square. A slide draws them together, and the window leaves them spread."""
        margins = [self._snug_margin(index) for index in range(len(self._panels))]
        # It takes several rounds, because a narrower plot may need another line for its heading.
        for _ in range(0 if self._canvas.style.live else 3):
            side, (x, y, width, height) = min(*self._widths, self._height), self._area
            dx = sum(self._widths) - self._columns * side
            dy = self._rows * (self._height - side)
            self._area = Box(x + dx / 2, y + dy / 2, width - dx, height - dy)
            self._arrange(margins)
        self._height = min(*self._widths, self._height)

    def _span(self, columns: int) -> float:
        return self._lefts[columns - 1] + self._widths[columns - 1] - self._lefts[0]

    def _name_lines(self, index: int) -> int:
        panel, canvas = self._panels[index], self._canvas
        width = self._widths[index % self._columns]
        if not (panel.x and not canvas.style.live and panel.bounds):
            return bool(panel.x and panel.x.name)
        name = frame.x_name(panel.x, panel.bounds.left, panel.bounds.right, width, canvas)
        last_row = (len(self._panels) - 1) % self._columns + 1
        return len(frame.name_lines(name, self._span(last_row) if self._linked else width, canvas))

    def _snug_margin(self, index: int) -> float:
        panel, width = self._panels[index], self._widths[index % self._columns]
        if panel.y is None:
            return 0
        _, _, bottom, top = viewport(panel.bounds, panel.equal, width, self._height).bounds
        name_room = self._y_name_room()
        return frame.snug_y_margin(panel.y, bottom, top, self._height, name_room, self._canvas)

    def _y_name_room(self) -> float:
        return self._height


class SideGrid(PanelGrid):
    """A slide's linked plots in one column, each with its heading and captions at its right."""

    def __init__(self, charts: Sequence[Chart], area: Box, canvas: Canvas) -> None:
        super().__init__(charts, area, 1, canvas)

    @property
    def spare(self) -> Box:
        """The room that the first panel's text leaves beside its plot."""
        box = self.boxes(0)[0]
        used = self._text_height + 1.1 * self._canvas.text
        return Box(self._text_left, box.y + used, self._text_width, box.height - used)

    def labels_x(self, index: int) -> bool:
        return index == self._rows - 1

    def y_name_box(self, index: int, box: Box) -> Box | None:
        return None if index else box._replace(height=self._y_name_room())

    def boxes(self, index: int) -> tuple[Box, Box]:
        y = round(self._area.y + 0.4 * self._canvas.text + index * self._row_pitch)
        box = Box(round(self._lefts[0]), y, self._widths[0], self._height)
        return box, Box(self._text_left, y, self._text_width, self._heading_height)

    def caption_box(self, index: int, box: Box) -> Box:
        return Box(self._text_left, box.y + self._heading_height, self._text_width, box.height)

    def caption_lines(self, panel: Panel, width: float) -> list[str]:
        return [
            line
            for phrases in _captions(panel, self._abbreviated)
            for phrase in phrases
            for part in phrase.replace(": ", ":\n").splitlines()
            for line in folded(part, self._canvas.text, width + 1, 6)
        ]

    def _arrange(self, margins: list[float]) -> None:
        area, canvas, rows = self._area, self._canvas, self._rows
        em, panels = canvas.text, [panel for chart in self._charts for panel in chart.panels]
        room = area.width - max(margins) - canvas.style.gap * em
        is_narrow = rows > 1 or room < 2.5 * _SIDE_TEXT[0] * em
        self._abbreviated = range(max(len(panel.captions) for panel in panels) if is_narrow else 0)
        least = min(self._widest_text(panels) if is_narrow else _SIDE_TEXT[0] * em, 0.45 * room)
        self._widths, self._lefts = [max((room - least) // 1, _SMALLEST_PLOT)], [0.0]
        self._tick_height = canvas.style.tick_line * em
        self._name_height = frame.NAME_LINE * em * self._name_lines(0)
        self._row_pitch = (area.height + 0.4 * em - self._tick_height - self._name_height) / rows
        self._height = max((self._row_pitch - em) // 1, _SMALLEST_PLOT)
        if rows == 1 and (bounds := panels[-1].bounds) and panels[-1].equal:
            # With equal scales, more width would only add empty plane.
            aspect = max(bounds.radius[0] / bounds.radius[1] / panels[-1].equal, 1.45)
            self._widths = [min(self._widths[0], float(aspect * self._height // 1))]
        spare = room - self._widths[0]
        self._text_width = min(spare, _SIDE_TEXT[1] * em) if rows == 1 else least
        self._lefts = [area.x + max(margins) + (spare - self._text_width) / 2]
        self._text_left = self._lefts[0] + self._widths[0] + canvas.style.gap * em
        self._measure_text(panels)

    def _widest_text(self, panels: Sequence[Panel]) -> float:
        em, title_size = self._canvas.text, frame.title_size(self._canvas)
        widths = [text_width(panel.title, title_size, bold=True) for panel in panels]
        for panel in panels:
            phrases = chain([panel.subtitle], *_captions(panel, self._abbreviated))
            widths += [text_width(phrase, em) for phrase in phrases]
        return max(widths)

    def _measure_text(self, panels: Sequence[Panel]) -> None:
        canvas, width, em = self._canvas, self._text_width, self._canvas.text
        titles = (frame.heading_lines(p.title, p.subtitle, width, canvas) for p in panels)
        self._heading_height = frame.heading_height(max(titles), canvas)
        self.formula_drop = max(len(self.caption_lines(p, width)) for p in panels) * LINE * em
        formulas = [formula for panel in panels if (formula := self.formula(panel, width))]
        self._text_height = (
            self._heading_height
            + self.formula_drop
            + max((formula.height for formula in formulas), default=0)
        )
        self._overflows = self._text_height > self._height + 0.5 * em or any(
            formula.width > width + canvas.style.overhang * em for formula in formulas
        )

    def _y_name_room(self) -> float:
        return (self._rows - 1) * self._row_pitch + self._height


@lru_cache(maxsize=32)
def viewport(bounds: Bounds | None, equal: float, width: float, height: float) -> Viewport:
    bounds = bounds or Bounds(0, width, height, 0)
    return Viewport(bounds.widened(equal * width / height) if equal else bounds, width, height)


def _captions(panel: Panel, abbreviated: Collection[int]) -> list[Sequence[str]]:
    short = dict(panel.abbreviations)
    return [
        [short.get(phrase, phrase) for phrase in phrases] if index in abbreviated else phrases
        for index, phrases in enumerate(panel.captions)
    ]


def _joined(phrases: Sequence[str], room: float, em: float) -> list[str]:
    return wrapped(list(filter(None, phrases)), em, room, _SLIDE_SEPARATOR)


def _uneven_captions(
    rooms: Sequence[tuple[Panel, float]], abbreviated: Collection[int], em: float
) -> set[tuple[int, int]]:
    """Find captions that would wrap differently between panels, as (index, phrase count).

    They get a line for each phrase, so that neighbours match and an animation does not flicker.
    """
    break_patterns = defaultdict(set)
    for panel, room in rooms:
        for index, phrases in enumerate(_captions(panel, abbreviated)):
            if any(phrases):
                lines = _joined(phrases, room, em)
                break_patterns[index, len(phrases)].add(
                    tuple(line.count(_SLIDE_SEPARATOR) for line in lines)
                )
    return {caption for caption, patterns in break_patterns.items() if len(patterns) > 1}
