"""Pages as a PowerPoint deck: a picture on each slide, under a title that can be edited."""

from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.descriptions import alt_text, speaker_notes
from pgm_explorer.export.pages import Document, Page
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.text import printable

_TITLE_ONLY = 5  # among the layouts of the default template


def contents(document: Document, printer: Printer, progress: Progress) -> list[bytes]:
    pages, presentation = document.pages, _blank(slide_canvas(document.scene))
    for index, page in enumerate(pages):
        progress(index / len(pages))
        _add_slide(presentation, page, printer)
    # The template comes with its own author and dates.
    properties = presentation.core_properties
    properties.title = printable(pages[0].title)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    stream = BytesIO()
    presentation.save(stream)
    return [stream.getvalue()]


def _blank(canvas: Canvas) -> Any:
    """The default template, stretched to the page and in its colours, so new slides match too."""
    presentation: Any = Presentation()
    across = Pt(canvas.width) / presentation.slide_width
    down = Pt(canvas.height) / presentation.slide_height
    presentation.slide_width, presentation.slide_height = Pt(canvas.width), Pt(canvas.height)
    presentation.element.sldSz.attrib.pop("type", None)
    master = presentation.slide_master
    for sheet in (master, *presentation.slide_layouts):
        for place in sheet.element.xpath(".//p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * across), round(place.cx * across)
            place.y, place.cy = round(place.y * down), round(place.cy * down)
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor.from_string(canvas.theme.background[1:])
    if canvas.theme.background < canvas.theme.ink:  # light text on a dark page
        (colour_map,) = master.element.xpath("p:clrMap")
        colour_map.attrib.update({"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"})
    return presentation


def _add_slide(presentation: Any, page: Page, printer: Printer) -> None:
    """The band that the figure left for its title is cut off, and the placeholder takes it."""
    figure = page.draw()
    canvas = figure.canvas
    lines = [mark for mark in figure.frames if isinstance(mark, Text) and mark.role == "title"]
    cut = round((lines[-1].y + 0.7 * lines[-1].size) * canvas.density)
    band = cut / canvas.density
    slide = presentation.slides.add_slide(presentation.slide_layouts[_TITLE_ONLY])
    _fill_title(slide.shapes.title, page.title, lines[0], band, canvas)

    image = printer.bitmap(
        replace(figure, frames=tuple(m for m in figure.frames if m.role != "title"))
    )
    stream = BytesIO()
    image.crop((0, cut, image.width, image.height)).save(stream, "PNG")
    picture = slide.shapes.add_picture(
        stream, 0, Pt(band), Pt(canvas.width), Pt(canvas.height) - Pt(band)
    )
    picture.name = "Figure"
    (properties,) = picture.element.xpath("p:nvPicPr/p:cNvPr")
    properties.set("descr", printable(alt_text(page, figure)))
    slide.notes_slide.notes_text_frame.text = "\n".join(map(printable, speaker_notes(page)))


def _fill_title(shape: Any, title: str, first: Text, band: float, canvas: Canvas) -> None:
    top = first.y - 0.7 * first.size
    shape.left, shape.width = Pt(first.x), Pt(canvas.width - 2 * first.x)
    shape.top, shape.height = Pt(top), Pt(band - top)
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.vertical_anchor, frame.auto_size = MSO_ANCHOR.MIDDLE, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
    frame.text = printable(title)
    paragraph = frame.paragraphs[0]
    paragraph.alignment = PP_ALIGN.LEFT
    for run in paragraph.runs:
        run.font.size, run.font.bold = Pt(first.size), True
