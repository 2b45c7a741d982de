"""The exercises on naive Bayes by counting: for a table of categories, and for documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, listed, number
from pgm_explorer.export.worksheets.blocks import (
    Block,
    Exercise,
    Paragraph,
    Question,
    SheetTable,
    Space,
)
from pgm_explorer.export.worksheets.cases import unlisted_messages, unlisted_rows
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.factors import (
    Factor,
    exact_results,
    factors,
    naive_bayes_on_chosen,
    picked_row,
    prior_factor,
)
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.factors import MOST_WORDS, theta_fractions, word_factors
from pgm_explorer.scene.words.model import word_model

_MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES = 40, 6, 4
_TOO_LARGE = "This is too large to count by hand. Click New numbers for a smaller one like it."
_MOST_CASES = 30
_OTHER_ROW = "The row that you picked would give its answer away, so the sheet asks about another."
_LONGER_MESSAGE = "Your message would give its answer away, so the sheet asks about a longer one."


@dataclass(frozen=True)
class _Case:
    """A row or a message whose posterior may be asked for."""

    text: str
    terms: Sequence[Factor]
    note: str


def category_exercise(analysis: Analysis) -> Exercise:
    scene = analysis.scene
    columns = tuple(
        j for j in scene.study.chosen_columns if scene.dataset.variables[j].levels
    ) or tuple(j for j in scene.axes.columns if scene.dataset.variables[j].levels)
    analysis = Analysis(scene := scene.with_study(columns=columns))
    if isinstance(whole := naive_bayes_on_chosen(analysis), str):
        raise InputError(whole)
    (training, fit), present = whole, analysis.present.tolist()
    values, labels = training.rows()
    if len(labels) > _MOST_ROWS or len(columns) > _MOST_COLUMNS or len(present) > _MOST_CLASSES:
        raise InputError(_TOO_LARGE)
    rows = [
        [
            *(
                levels[int(code)] or "?"
                for levels, code in zip(training.levels, codes, strict=True)
            ),
            scene.class_names[k],
        ]
        for codes, k in zip(values, labels, strict=True)
    ]
    picked = picked_row(scene, training)
    picked_text = _row_text(factors(scene, training, fit, picked))

    def cases() -> Iterator[_Case]:
        for row in unlisted_rows(picked, [table.codes for table in fit.tables], values, labels):
            terms = factors(scene, training, fit, row)
            changed = scene.probe.values and _row_text(terms) != picked_text
            yield _Case(_row_text(terms), terms, _OTHER_ROW if changed else "")

    def tables() -> list[Block]:
        return [
            SheetTable(
                [
                    [
                        training.feature_names[table.feature],
                        *(scene.class_names[k] for k in present),
                    ],
                    *(
                        [
                            training.levels[table.feature][code],
                            *(table.fraction(k, place) for k in present),
                        ]
                        for place, code in enumerate(table.codes)
                    ),
                ]
            )
            for table in fit.tables
        ]

    given: list[Block] = [
        Paragraph(
            f"Predict {isolated(scene.dataset.class_column)} with naive Bayes, adding λ = "
            f"{scene.options.smoothing:g} to every count of a level."
        ),
        SheetTable([[*training.feature_names, scene.dataset.class_column], *rows]),
    ]
    asked = Question(
        "For each column, estimate the probability of each level in each class.", tables, Space(160)
    )
    prior = prior_factor(scene, training.statistics.counts)
    return _exercise(scene, present, given, prior, asked, cases())


def _row_text(terms: Sequence[Factor]) -> str:
    cells = [
        f"{factor.name.removesuffix(' = ?')} unknown" if factor.left_out else factor.name
        for factor in terms[1:]
    ]
    return f"a row with {listed(cells)}"


def word_exercise(analysis: Analysis) -> Exercise:
    scene = analysis.scene
    if isinstance(model := word_model(analysis), str):
        raise InputError(model)
    vocabulary, present = model.corpus.bags.vocabulary, model.present
    if (
        len(model.corpus.labels) > _MOST_ROWS
        or len(vocabulary) > MOST_WORDS
        or len(present) > _MOST_CLASSES
    ):
        raise InputError(_TOO_LARGE)

    def thetas() -> list[Block]:
        rows = (
            [word, *(theta_fractions(model, j)[k] for k in present)]
            for j, word in enumerate(vocabulary)
        )
        rule = (
            "(documents with it + λ) / (documents + 2λ)"
            if model.bernoulli
            else f"(its count + λ) / (all words + λV), with V = {len(vocabulary)}"
        )
        return [
            Paragraph(f"In each class, a word has {rule}."),
            SheetTable([["word", *(scene.class_names[k] for k in present)], *rows]),
        ]

    kind = "Bernoulli" if model.bernoulli else "multinomial"
    instructions = (
        f"Classify with {kind} naive Bayes, with λ = {model.fit.smoothing:g}. "
        f"Ignore words that no document has."
    )
    if scene.words.stop_words.strip():
        instructions += f" Ignore these too: {isolated(scene.words.stop_words)}."
    documents = ([text, info.name] for info in scene.classes for text in info.documents)
    given: list[Block] = [Paragraph(instructions), SheetTable([["document", "class"], *documents])]
    asked = Question("Estimate the probability of each word in each class.", thetas, Space(160))
    message = " ".join(scene.words.message.split())

    def cases() -> Iterator[_Case]:
        texts = [text for info in scene.classes for text in info.documents]
        for text in unlisted_messages(message, texts, model) if message else ():
            with_text = replace(scene, words=replace(scene.words, message=text))
            terms = word_factors(Analysis(with_text), model)
            note = "" if text == message else _LONGER_MESSAGE
            yield _Case(f"the message “{isolated(text)}”", terms, note)

    prior = prior_factor(scene, model.corpus.sizes)
    return _exercise(scene, present, given, prior, asked, cases())


def _exercise(
    scene: Scene,
    present: list[int],
    given: list[Block],
    prior: Factor,
    tables: Question,
    cases: Iterable[_Case],
) -> Exercise:
    """Build the questions. The posterior is that of the first case that can be worked out."""
    names = [scene.class_names[k] for k in present]

    def row(factor: Factor) -> list[str]:
        return [
            factor.name,
            *("left out" if factor.left_out else factor.fractions[k] for k in present),
        ]

    def multiplied(terms: Sequence[Factor]) -> list[Block]:
        if (exact := exact_results(terms)) is None:
            raise InputError(
                "The posterior is too large for fractions, or every class is ruled out."
            )
        joints, shares = exact
        rows = [
            ["factor", *names],
            *map(row, terms),
            ["product", *(str(joints[k]) for k in present)],
        ]
        rows.append(["posterior", *(f"{shares[k]} ≈ {number(float(shares[k]))}" for k in present)])
        best = listed([scene.class_names[k] for k in present if shares[k] == max(shares)])
        return [SheetTable(rows), Paragraph(f"The most probable is {best}.")]

    priors = SheetTable([["class", *names], row(prior)])
    questions = {
        "priors": Question("Estimate the prior of each class.", lambda: [priors], Space(40)),
        "tables": tables,
    }
    if scene.priors is not None:
        given.append(priors)
        del questions["priors"]
    if tried := list(islice(cases, _MOST_CASES)):
        case = next((case for case in tried if exact_results(case.terms)), tried[0])
        questions["posterior"] = Question(
            f"Find each posterior for {case.text}. Which class is the most probable?",
            partial(multiplied, case.terms),
            Space(150),
            case.note,
        )
    return Exercise(given, questions)
