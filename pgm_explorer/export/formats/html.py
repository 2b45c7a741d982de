"""One web page that holds every slide, and refits the Gaussian models as a student drags."""

from collections.abc import Sequence

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress
from pgm_explorer.export.descriptions import alt_text
from pgm_explorer.export.live import live_models
from pgm_explorer.export.pages import Composition, Page
from pgm_explorer.export.render.printer import CREATOR, Printer
from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.export.web.looks import ShownRows, look_data, shape_data
from pgm_explorer.export.web.markup import document, inline_svg
from pgm_explorer.export.web.panes import live_figures, slide_view, upright_canvas
from pgm_explorer.export.web.study import Json, study_data, table_data
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Text

_LAYERS = ("points", "means", "ellipses", "heatmap", "boundary", "rings", "results")


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    scene, deck = composition.scene, _Deck(composition, progress)
    slides = [deck.slide(pages) for pages in composition.slides]
    data = {"slides": slides, "tables": deck.tables, "shapes": shape_data()}
    title = printable(composition.pages[0].title) or CREATOR
    theme, transparent = slide_canvas(scene).theme, scene.slide.transparent
    return [document(title, data, list(deck.pictures), deck.texts, theme, transparent).encode()]


class _Deck:
    """Describes slides, and collects the pictures and tables that they share."""

    def __init__(self, composition: Composition, progress: Progress) -> None:
        self.pictures: dict[str, int] = {}
        self.tables: list[Json] = []
        self.texts: list[Text] = []
        self._pages, self._progress = composition.pages, progress
        # The page paints the background, and the browser finds the fonts that DejaVu lacks.
        self._printer = Printer(transparent=True)

    def slide(self, pages: Sequence[Page]) -> Json:
        panes = [page for page in pages if page.chart == "panes"]
        live = None
        steps: dict[Page, Json] = {}
        if panes and live_models(panes[-1].analysis):
            live, steps = self._live_steps(panes)
        return {
            "live": live,
            "steps": [steps.get(page) or self._still_step(page) for page in pages],
        }

    def _still_step(self, page: Page) -> Json:
        self._report(page)
        figure = page.draw()
        description = " ".join(filter(None, [page.title, alt_text(page, figure)]))
        layout: Json = self._layout(figure) | {"plots": [], "captions": []}
        return {"description": printable(description), "layouts": [layout], "layers": None}

    def _live_steps(self, pages: Sequence[Page]) -> tuple[Json, dict[Page, Json]]:
        analysis = pages[-1].analysis
        canvas = slide_canvas(analysis.scene)
        shown = ShownRows.of(analysis, slide_view(pages[-1], canvas), canvas)
        if (table := table_data(analysis, shown.rows)) not in self.tables:
            self.tables.append(table)
        study = study_data(analysis) | {"table": self.tables.index(table)}

        row_of = {point: row for row, point in enumerate(shown.rows.ids.tolist())}
        sizes = canvas, upright_canvas(analysis, canvas)
        steps = {}
        for page, *figures in zip(
            pages, *(live_figures(pages, size, row_of) for size in sizes), strict=True
        ):
            self._report(page)
            steps[page] = {
                "description": printable(page.title),
                "layouts": [
                    self._layout(figure.picture)
                    | {"plots": figure.plots, "captions": figure.captions}
                    for figure in figures
                ],
                "layers": {name: getattr(page.analysis.scene.layers, name) for name in _LAYERS},
            }
        return {"study": study, "look": look_data(analysis, shown, canvas)}, steps

    def _layout(self, figure: Figure) -> Json:
        self.texts += figure.texts
        picture = inline_svg(self._printer.drawing(figure), figure.canvas)
        return {
            "width": figure.canvas.width,
            "height": figure.canvas.height,
            "picture": self.pictures.setdefault(picture, len(self.pictures)),
        }

    def _report(self, page: Page) -> None:
        self._progress(self._pages.index(page) / len(self._pages))
