"""The content of a worksheet, before it is laid out as pages or LaTeX."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.pages import Step
from pgm_explorer.scene.analysis import Analysis


@dataclass(frozen=True)
class Paragraph:
    text: str
    label: str = ""  # a question's number; a numbered paragraph stays with the next block


@dataclass(frozen=True)
class SheetTable:
    rows: Sequence[Sequence[str]]  # the first holds the headings


@dataclass(frozen=True)
class Picture:
    build: Callable[[Canvas], Chart]
    height: float  # in points


@dataclass(frozen=True)
class Space:
    height: float  # in points, left blank for the student's answer


@dataclass(frozen=True)
class WritingLine:
    label: str


Block = Paragraph | SheetTable | Step | Picture | Space | WritingLine


@dataclass(frozen=True)
class Question:
    text: str
    answer: Callable[[], Sequence[Block]]  # called only if the question is asked
    blank: Block = Space(70)
    note: str = ""  # for the teacher, if the question is not quite the one that the scene sets


@dataclass(frozen=True)
class Exercise:
    given: Sequence[Block]
    questions: Mapping[str, Question]  # by the keys of `QUESTIONS`


@dataclass(frozen=True)
class Worksheet:
    title: str
    blocks: Sequence[Block]
    analysis: Analysis
    notes: Sequence[str] = ()  # for the teacher; they are not printed
