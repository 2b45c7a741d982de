"""Pages as a PowerPoint deck: a picture on each slide, under a title that can be edited."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from pgm_explorer.base.formatting import printable
from pgm_explorer.base.progress import Progress
from pgm_explorer.export.descriptions import alt_text, speaker_notes
from pgm_explorer.export.pages import Composition, Page
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.export.titles import title_lines, without_title
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Text

_TITLE_ONLY = 5  # among the layouts of the default template


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    pages, presentation = composition.pages, _blank(slide_canvas(composition.scene))
    for index, page in enumerate(pages):
        progress(index / len(pages))
        _add_slide(presentation, page, printer)
    _list_notes_master(presentation)
    # The template comes with its own author and dates.
    properties = presentation.core_properties
    properties.title = printable(pages[0].title)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    stream = BytesIO()
    presentation.save(stream)
    return [stream.getvalue()]


def _list_notes_master(presentation: Any) -> None:
    """Add the entry that python-pptx omits. Keynote is reported to refuse a deck without it."""
    link = presentation.part.relate_to(
        presentation.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER
    )
    master = f'<p:notesMasterId r:id="{link}"/>'
    entry = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{master}</p:notesMasterIdLst>"
    presentation.element.sldMasterIdLst.addnext(parse_xml(entry))


def _blank(canvas: Canvas) -> Any:
    """Return the default template in the page's size and colours, so that new slides match."""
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
    """Add a slide whose title is an editable placeholder. A typeset title stays in the picture."""
    figure = page.draw()
    canvas, (rest, band) = figure.canvas, without_title(figure)
    slide = presentation.slides.add_slide(presentation.slide_layouts[_TITLE_ONLY])
    if lines := title_lines(figure):
        _fill_title(slide.shapes.title, page.title, lines[0], band, canvas)
    else:  # above the page, where the outline and a screen reader still find it
        title = slide.shapes.title
        title.text = printable(page.title)
        title.left, title.top, title.width, title.height = 0, Pt(-90), Pt(canvas.width), Pt(80)

    stream = BytesIO()
    printer.bitmap(rest).save(stream, "PNG")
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
