"""The weighted densities or the posterior as hills, above a floor that has the boundary."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import isolated, printable
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Key, Panel
from pgm_explorer.figures.densities import highest_joint
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark, Text, arrow
from pgm_explorer.figures.panes.captions import class_keys, footer
from pgm_explorer.figures.panes.chart import model_heading
from pgm_explorer.figures.panes.layers import raster
from pgm_explorer.figures.panes.layers.points import point_size
from pgm_explorer.figures.plotting.text import centred_lines, elided
from pgm_explorer.figures.symbols import class_symbols
from pgm_explorer.figures.theme import Theme, mix
from pgm_explorer.figures.views.relief import Camera, Lattice, Relief
from pgm_explorer.models.fields.field import Patch, Resolution, many_boundaries
from pgm_explorer.models.fields.polylines import Polylines
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_LIFT = 1.0  # of the surface above the floor, which is 2 wide
_RISE = {"densities": 1.25, "posterior": 0.8}  # the height of the tallest hill
_CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
_ALONG, _ACROSS = np.linspace(-1, 1, 61), np.linspace(-1, 1, 13)
_RULINGS = np.stack(np.meshgrid(_ALONG, _ACROSS), axis=2)
_MESH = Polylines.of([*_RULINGS, *_RULINGS[..., ::-1]])
_DRAFT_COLUMNS, _MAX_COLUMNS = 64, 900
_MAX_POINTS = 1500
_FLOOR_RESOLUTION = Resolution(300, 300, step=4, thinned=False)


def chart(analysis: Analysis, canvas: Canvas) -> Chart:
    scene = analysis.scene
    settings = scene.perspective
    camera = Camera(settings.turn, settings.tilt)
    sin, cos = camera.slant
    # How far back the summits can come as the surface turns.
    means = analysis.training.statistics.means[analysis.present] - scene.view.bounds.centre
    back = (
        np.hypot(*(means / scene.view.bounds.radius).T).max()
        if settings.heights == "densities"
        else 2
    )
    summit = min(math.ceil(4 * back) / 4, math.sqrt(2)) * sin + _RISE[settings.heights] * cos
    top = max(summit, math.sqrt(2) * sin) + _LIFT * cos + 0.04
    bounds = Bounds(-1.5, 1.5, -math.sqrt(2) * sin - 0.3, top)
    panels = [
        Panel(
            f"surface-{key}",
            partial(_marks, analysis, key, camera, canvas),
            bounds,
            equal=0.7 if len(scene.panes) < 3 else 0.9,
            **model_heading(analysis, key, canvas),
        )
        for key in scene.panes
    ]
    height = Key(f"height: {_height_name(analysis)}", in_window=True)
    pairs = zip(_short_names(scene), scene.plane.names, strict=True)
    axes = (
        Key(f"{short}: {isolated(name)}", in_window=True) for short, name in pairs if short != name
    )
    return Chart(panels, (*class_keys(analysis, canvas), height, *axes), footer=footer(analysis))


def _short_names(scene: Scene) -> tuple[str, str]:
    """Return the axes' names, or x₁ and x₂ if they are long enough to cover the floor."""
    return scene.plane.names if max(map(len, scene.plane.names)) <= 4 else ("x₁", "x₂")


def _height_name(analysis: Analysis) -> str:
    if analysis.scene.perspective.heights == "densities":
        return f"{analysis.scene.prior_symbol} p(x | Cₖ)"
    if len(analysis.sides) != 2:
        return "the largest posterior"
    return f"P({elided(analysis.scene.classes[analysis.sides[0]].name, 1, 10)} | x)"


class _Hills:
    def __init__(self, analysis: Analysis, key: str, fit: Fit) -> None:
        scene, bounds = analysis.scene, analysis.scene.view.bounds
        self.classes = np.flatnonzero(fit.possible).tolist()
        self._kind, self._positive = scene.perspective.heights, None
        self._summit: float | None = None
        if self._kind == "densities":
            fits = [other for other in map(analysis.fit, scene.panes) if other and other.densities]
            self._summit = analysis.cached("summit", fits, lambda: max(map(highest_joint, fits)))
            self._field = fit.joint_field(Patch.over(bounds))
        else:
            self._field = analysis.field(key, bounds)
            if len(analysis.sides) == 2:
                self._positive = np.equal(self.classes, analysis.sides[0])

    def at(self, places: Floats) -> tuple[Floats, Floats]:
        """Return the (n,) heights and the (K, n) posteriors at (n, 2) places on the floor."""
        scores = self._field.scores_at(places.astype(np.float32, copy=False), self._summit)
        best = scores.max(axis=0)
        posteriors = raster.posterior_grid(scores[None])[0]
        if self._kind == "densities":
            shares = np.exp(best.clip(-30, 0))
        elif self._positive is None:
            shares = posteriors.max(axis=0)
        else:
            shares = posteriors[self._positive].sum(axis=0)
        return _LIFT + _RISE[self._kind] * shares, posteriors


def _marks(
    analysis: Analysis, key: str, camera: Camera, canvas: Canvas, view: Viewport
) -> list[Mark]:
    scene, fit, theme = analysis.scene, analysis.fit(key), canvas.theme
    if fit is None:
        return centred_lines(analysis.why_no_fit(key), view, canvas)
    if scene.perspective.heights == "densities" and not fit.densities:
        return centred_lines(
            "This model has no densities over the plane. Show its posterior.", view, canvas
        )
    bounds, layers, hills = scene.view.bounds, scene.layers, _Hills(analysis, key, fit)
    sharp_columns = int(min(2.8 / view.pixel[0] * max(canvas.density, 1.6), _MAX_COLUMNS)) + 8
    inputs = analysis.basis, scene.panes, scene.perspective, bounds, scene.classes, view, canvas
    floor, surface, relief = analysis.deferred(
        ("surface", key),
        inputs,
        lambda _: _pictures(scene, hills, camera, sharp_columns, view, theme),
        slow=True,
    ) or _pictures(scene, hills, camera, _DRAFT_COLUMNS, view, theme)

    marks: list[Mark] = [floor] if layers.heatmap else []
    posts = np.stack([camera.seen(_CORNERS, z) for z in (0, hills.at(_CORNERS)[0])], 1)
    marks.append(Curves(list(posts[:4]), theme.faint, 1))
    marks += [
        Curves([camera.seen(_CORNERS, 0)], theme.muted, 1),
        *_axis_marks(_short_names(scene), camera, view, canvas),
    ]
    if layers.points:
        shown = analysis.cloud, scene.classes, bounds, camera, canvas
        marks.append(
            analysis.cached("floor points", shown, lambda: _points(analysis, camera, canvas))
        )
    paths = _boundaries(analysis)[key] if layers.boundary else Polylines.of([])
    width = 2.2 * canvas.stroke
    marks += [
        Curves(
            Polylines(paths.vertices @ camera.floor, paths.edges), theme.ink, width, role="boundary"
        ),
        surface,
    ]

    mesh, ridges = _draped([_MESH, paths], hills, relief, camera)
    return [
        *marks,
        Curves(mesh, theme.ink, canvas.thin_line(), opacity=0.28, role="mesh"),
        Curves(ridges, theme.ink, 0.6 * width, role="ridge"),
    ]


def _draped(
    groups: Sequence[Polylines], hills: _Hills, relief: Relief, camera: Camera
) -> list[Polylines]:
    """Lay each group of lines on the hills, and return the parts that are visible."""
    places = np.concatenate([lines.vertices for lines in groups])
    seen = camera.seen(places, hills.at(places)[0])
    shown = relief.visible(places, seen)
    edges = accumulate((len(lines.vertices) for lines in groups), initial=0)
    return [
        Polylines(seen[start:stop], lines.edges).where(shown[start:stop])
        for lines, (start, stop) in zip(groups, pairwise(edges), strict=True)
    ]


def _boundaries(analysis: Analysis) -> dict[str, Polylines]:
    """Return each pane's boundary on the floor, with enough vertices to follow the hills."""
    scene = analysis.scene
    keys = [key for key in scene.panes if analysis.fit(key)]

    def solve() -> dict[str, Polylines]:
        fields = [analysis.field(key, scene.view.bounds) for key in keys]
        return dict(zip(keys, many_boundaries(fields, _FLOOR_RESOLUTION), strict=True))

    inputs = analysis.basis, analysis.bias.tolist(), keys, scene.view.bounds
    return analysis.cached("floor boundaries", inputs, solve)


def _pictures(
    scene: Scene, hills: _Hills, camera: Camera, columns: int, view: Viewport, theme: Theme
) -> tuple[Image, Image, Relief]:
    """Render the floor and the surface, and return them with the surface's relief."""
    ground = _draft_ground if columns == _DRAFT_COLUMNS else _ground
    lattice, rows, level = ground(camera, columns, round(view.pixel[0] / view.pixel[1], 6))
    heights, posteriors = hills.at(lattice.places)
    heights = heights.reshape(lattice.back.shape)
    weights = posteriors.reshape(-1, *heights.shape).swapaxes(0, 1)
    tints, colours = theme.tints(scene.classes), theme.colours(scene.classes)
    lit = raster.blend(weights, [mix(theme.background, colours[k], 0.6) for k in hills.classes])
    lit[..., :3] = (lit[..., :3] * lattice.lighting(heights)[..., None]).clip(0, 255)
    lit[..., 3] = 240
    floor = level.image(raster.blend(weights, [tints[k] for k in hills.classes]), "heatmap")
    relief = Relief(lattice, heights, rows)
    return floor, relief.image(lit, "surface"), relief


def _ground(camera: Camera, columns: int, aspect: float) -> tuple[Lattice, float, Relief]:
    """Return what no model changes: the lattice, the pixel rows per unit, and the floor."""
    lattice = Lattice(camera, columns, max(columns * 3 // 4, 2))
    rows = columns / (2 * lattice.reach) * aspect
    return lattice, rows, Relief(lattice, np.zeros(lattice.back.shape), rows)


_draft_ground = lru_cache(maxsize=1)(_ground)


def _points(analysis: Analysis, camera: Camera, canvas: Canvas) -> Mark:
    cloud, bounds = analysis.cloud, analysis.scene.view.bounds
    rows = cloud[cloud.trained_on & bounds.holds(cloud.values)]
    rows = rows[:: len(rows) // _MAX_POINTS + 1]
    symbols = class_symbols(analysis.scene.classes, 0.7 * point_size(analysis, canvas), canvas)
    places = camera.seen((rows.values - bounds.centre) / bounds.radius, 0)
    return Dots(places, rows.labels, symbols, "points")


@lru_cache(maxsize=8)
def _axis_marks(
    names: tuple[str, str], camera: Camera, view: Viewport, canvas: Canvas
) -> list[Mark]:
    """Draw each axis's name and arrow along the nearer of its two edges."""
    marks: list[Mark] = []
    for axis, name in enumerate(names):
        along, out = np.eye(2)[axis], np.eye(2)[1 - axis]
        out = out * (-1 if camera.rotation[1] @ out > 0 else 1)
        start, end, beside = camera.seen(1.12 * out + np.outer([-0.3, 0.3, 0], along), 0)
        marks += arrow(start, end, view, canvas.theme.muted, 1.2 * canvas.stroke)
        text = printable(name)
        half, lean = text_width(text, canvas.text) / 2, camera.rotation[0] @ out
        x = view.to_pixels(beside)[0] + lean * (half + 0.5 * canvas.text)
        x = min(max(x, half), view.width - half)
        place = view.to_data(np.array([x, view.to_pixels(beside)[1] + 0.9 * canvas.text]))
        marks.append(
            Text(place[0], place[1], text, canvas.theme.ink, canvas.text, 0.5, role="axis")
        )
    return marks
