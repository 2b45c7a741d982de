"""The formula language of new columns, filters and test rows. docs/formulas.md describes it."""

from pgm_explorer.formulas.evaluation import Values
from pgm_explorer.formulas.formula import Formula, parse
from pgm_explorer.formulas.syntax import FUNCTIONS, FormulaError, quoted_name, quoted_text
from pgm_explorer.formulas.translation import PANDAS_HELPERS

__all__ = [
    "FUNCTIONS",
    "PANDAS_HELPERS",
    "Formula",
    "FormulaError",
    "Values",
    "parse",
    "quoted_name",
    "quoted_text",
]
