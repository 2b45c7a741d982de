"""What the workspace's menu entries and buttons do."""

from collections.abc import Callable

from pgm_explorer.base.errors import InputError
from pgm_explorer.gui.features.words import opening
from pgm_explorer.gui.window.session import Session
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.words import remove_document, set_words
from pgm_explorer.scene.words.explanation import explain_message
from pgm_explorer.scene.words.generation import generated
from pgm_explorer.scene.words.model import (
    WordModel,
    neighbouring_document,
    pair_of,
    picked_document,
    word_model,
)


def step(session: Session, by: int) -> None:
    session.turn(document=neighbouring_document(session.scene, by))


def classify_picked(session: Session) -> None:
    if picked := picked_document(session.scene):
        text = session.scene.classes[picked[0]].documents[picked[1]]
        session.edit("Classify document", lambda scene: set_words(scene, message=text))


def remove_picked(session: Session) -> None:
    if picked := picked_document(session.scene):
        session.edit("Remove document", lambda scene: remove_document(scene, *picked))


def swap_pair(session: Session) -> None:
    session.edit("Swap classes", lambda scene: set_words(scene, pair=pair_of(scene)[::-1]))


def compare_best_two(session: Session) -> None:
    def best() -> tuple[int, ...]:
        return tuple(explain_message(session.analysis, _model(session)).ranking[:2])

    session.edit("Compare classes", lambda scene: set_words(scene, pair=best()))


def generate(session: Session) -> None:
    seed = session.scene.words.generation_seed + 1
    session.edit(
        "Generate", lambda scene: set_words(scene, generation_seed=seed).with_tabs(words="generate")
    )


def classify_generated(session: Session) -> None:
    session.edit(
        "Classify document",
        lambda scene: set_words(scene, message=generated(_model(session), scene.words).text),
    )


def shuffle_folds(session: Session) -> None:
    seed = session.scene.words.fold_seed + 1
    session.edit(
        "Shuffle folds", lambda scene: set_words(scene, fold_seed=seed).with_tabs(words="errors")
    )


def _model(session: Session) -> WordModel:
    if isinstance(model := word_model(session.analysis), str):
        raise InputError(model)
    return model


ACTIONS: dict[str, Callable[[MainWindow], None]] = {
    "open-table": opening.ask_for_table,
    "open-folder": opening.ask_for_folder,
    "columns": opening.choose_columns,
    "previous": lambda window: step(window.session, -1),
    "next": lambda window: step(window.session, 1),
    "classify": lambda window: classify_picked(window.session),
    "remove": lambda window: remove_picked(window.session),
    "swap": lambda window: swap_pair(window.session),
    "best-two": lambda window: compare_best_two(window.session),
    "generate": lambda window: generate(window.session),
    "classify-generated": lambda window: classify_generated(window.session),
    "shuffle": lambda window: shuffle_folds(window.session),
}
