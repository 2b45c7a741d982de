"""The Errors tab of Words: confusion, the misclassified documents, and ROC curves."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import counted, from_log, printable
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.words.errors import word_confusions, word_roc
from pgm_explorer.gui.controls.threshold import ThresholdControls
from pgm_explorer.gui.features.words.chart_tabs import WordView
from pgm_explorer.gui.features.words.controls import (
    Actions,
    action_button,
    ready_model,
    setting_box,
)
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.gui.widgets.page_list import Pages
from pgm_explorer.gui.window.chart_tab import ChartTab
from pgm_explorer.models.evaluation.decision import DecisionRule, checked_threshold
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.errors import (
    MOST_FOLDS,
    WordTests,
    has_test_documents,
    held_out_name,
    word_tests,
)
from pgm_explorer.scene.words.model import WordModel, pair_of, word_rule

_PAGES: Pages = {
    "confusion": ("Confusion", "Which classes the model mixes up"),
    "mistakes": (
        "Mistakes",
        "The held-out documents that were misclassified, most confident first",
    ),
    "roc": ("ROC", "For two classes: true against false positive rate, at each threshold"),
}
_MOST_MISTAKES = 500


class WordErrorsTab(ChartTab):
    def __init__(self, session: Session, actions: Actions) -> None:
        def shown(model: WordModel) -> object:
            scene = session.scene
            return word_tests(session.analysis, model), scene.words, scene.view.tabs.word_errors

        super().__init__(
            session,
            _PAGES,
            "word_errors",
            WordView(session, _chart, "Confusion matrices", shown),
            17,
        )
        self.mistakes = described(
            QTreeWidget(), "Misclassified documents", "Click one to make it the message"
        )
        self.mistakes.setRootIsDecorated(False)
        self.mistakes.setUniformRowHeights(True)
        self.mistakes.setFrameShape(QFrame.Shape.NoFrame)
        self.mistakes.itemClicked.connect(self._classify)
        self.mistakes.itemActivated.connect(self._classify)
        self._listed: object = None

        self._folds = setting_box(
            session, "folds", "Folds", "Each fold is held out in turn", (2, MOST_FOLDS)
        )
        self._folding = holder(
            row("Folds", self._folds, action_button(actions["words-shuffle"], "Shuffle"))
        )
        self._drop = action_button(actions["words-drop-test"], "Remove")
        self._decision = ThresholdControls(session, _set_positive, _set_threshold)
        test = row(action_button(actions["words-test-file"], "Test file…"), None, self._drop)
        side = holder(
            column(self._folding, test, self._decision, None, spacing=3, margins=(4, 6, 10, 4))
        )
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 32)
        self.body.addWidget(self.mistakes, 1)
        self.body.addWidget(side)

    def refresh(self) -> None:
        super().refresh()
        scene, model = self.session.scene, ready_model(self.session)
        rule = word_rule(scene)
        self._folds.present(scene.words.folds)
        self._folding.setVisible(not has_test_documents(scene))
        self._drop.setVisible(bool(scene.words.test_set))
        self._decision.setVisible(len(rule.sides) == 2)
        self._decision.present(rule)
        tests = (
            word_tests(self.session.analysis, model) if model and self.page == "mistakes" else None
        )
        self.chart.setVisible(tests is None)
        self.mistakes.setVisible(tests is not None)
        if tests and (tests, rule, scene.class_names) != self._listed:
            self._listed = tests, rule, scene.class_names
            self._list(tests, rule)

    def _list(self, tests: WordTests, rule: DecisionRule) -> None:
        """List the mistakes, or instead the predictions for test documents that have no class."""
        scene, names = self.session.scene, self.session.scene.class_names
        if texts := scene.words.unlabelled:
            logs, true_names = tests.unlabelled, ["?"] * len(texts)
            rows: Integers = np.arange(len(texts))
            decided = (logs + rule.nudged).argmax(axis=1)
            heading = f"{scene.words.test_set}: {counted(len(rows), 'prediction')}"
        else:
            tested = tests.held_out
            texts, logs = tuple(tested.texts), tested.logs
            true_names = [names[k] for k in tested.labels]
            rows, decided = tested.mistakes(rule)
            heading = f"{held_out_name(scene)}: {counted(len(rows), 'mistake')}"
        if len(rows) > _MOST_MISTAKES:
            heading += f", the first {_MOST_MISTAKES} listed"
        self.mistakes.clear()
        self.mistakes.setHeaderLabels(["true", "chosen", "its posterior", heading])
        for index, label in zip(rows[:_MOST_MISTAKES], decided, strict=False):
            cells = [true_names[index], names[label], from_log(logs[index, label])]
            item = QTreeWidgetItem(self.mistakes, [*cells, printable(texts[index][:300])])
            item.setData(0, Qt.ItemDataRole.UserRole, texts[index])

    def _classify(self, item: QTreeWidgetItem) -> None:
        text = item.data(0, Qt.ItemDataRole.UserRole)
        self.session.edit("Classify document", lambda scene: set_words(scene, message=text))
        if not self.session.scene.words.test_set:
            self.session.say(
                "This result uses the model fitted to all documents, including this one.",
                "The mistake came from a model fitted without it.",
            )


def _chart(analysis: Analysis, canvas: Canvas) -> Chart:
    build = word_roc if analysis.scene.view.tabs.word_errors == "roc" else word_confusions
    return build(analysis, canvas)


def _set_positive(scene: Scene, label: int) -> Scene:
    pair = pair_of(scene)
    return scene if label == pair[0] else set_words(scene, pair=pair[::-1])


def _set_threshold(scene: Scene, threshold: float) -> Scene:
    return set_words(scene, threshold=checked_threshold(threshold))
