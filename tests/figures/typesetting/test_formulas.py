from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.typesetting.formulas import typeset
from pgm_explorer.figures.typesetting.latex import live, rounded, term, tinted
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from tests.figures.charts import slot_text
from tests.scenes import run_next_job

TAB = Canvas(950, 195)


def test_numbers_change_without_moving_the_formula_or_typesetting_it_again():
    def formula(a, b, colour):
        return f"q = {live(a)} {tinted('z', colour)} {term(b)}"

    (first,) = typeset(Analysis(Scene()), [formula(1.23456, 0.5, "#0072b2")], TAB)
    hurried = Analysis(Scene(), blocking=False)
    (second,) = typeset(hurried, [formula(-0.012345, -123.45, "#e69f00")], TAB)
    assert (slot_text(first), slot_text(second)) == ("1.235+0.500", "−0.0123−123.5")
    assert second.setting is first.setting
    assert not hurried.pending
    assert {mark.colour for mark in second.marks(0, 0, 20, "#000000")} == {"#000000", "#e69f00"}

    # A number that outgrows its slot is squeezed in until there is time to widen it.
    wide = [formula(-1.5e-12, 1.0, "#0072b2")]
    (squeezed,) = typeset(hurried, wide, TAB)
    assert (slot_text(squeezed), squeezed.width) == ("−1.50×10⁻¹²+1.000", first.width)
    run_next_job(hurried)
    assert typeset(hurried, wide, TAB)[0].width > first.width


def test_new_formulas_wait_for_a_worker():
    hurried, formulas = Analysis(Scene(), blocking=False), [r"\zeta_7", r"\xi^9"]
    assert typeset(hurried, formulas, TAB) is None
    run_next_job(hurried)
    assert len(typeset(hurried, formulas, TAB)) == 2


def test_rounding_keeps_the_usual_width():
    texts = [rounded(value) for value in (0.0, 0.12345, 0.99949, 0.99951, 9.9996, 123.45)]
    assert texts == ["0.000", "0.123", "0.999", "0.9995", "10.00", "123.5"]
