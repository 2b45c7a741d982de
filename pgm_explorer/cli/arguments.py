"""The command line's grammar."""

import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pgm_explorer.base.version import __version__
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS
from pgm_explorer.models.options import OPTIONS

_OR_FOLDER = ", or a folder with a subfolder of documents for each class"


_LIST: dict[str, Any] = {"nargs": "+", "action": "extend"}  # a repeated flag adds to the list


class _Once(Action):
    """A flag whose second use would silently discard the first."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, *_: Any) -> None:  # type: ignore[override]
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{self.option_strings[0]} can be given only once")
        setattr(namespace, self.dest, value)


def parse(argv: Sequence[str]) -> Namespace:
    """Parse the command line. The result's `command` names the module that runs it."""
    command = argv[0] if argv and argv[0] in _COMMANDS else None
    if command is None:
        parser = _window_parser()
    else:
        summary, add_arguments = _COMMANDS[command]
        parser = ArgumentParser(f"pgm-explorer {command}", description=summary, allow_abbrev=False)
        add_arguments(parser)
    # argparse would take a value such as -1/2 or -1e-3 for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    arguments = parser.parse_args(argv[1:] if command else argv)
    if "sources" in arguments and not (arguments.sources or arguments.examples):
        parser.error("give a file or --example NAME")
    if "source" in arguments:
        if arguments.source and arguments.example:
            parser.error("give a file or --example, not both")
        if command and not (arguments.source or arguments.example):
            parser.error("give a file or --example NAME")
    arguments.command = command or "window"
    return arguments


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:10}{summary}" for name, (summary, _) in _COMMANDS.items())
    parser = ArgumentParser(
        "pgm-explorer",
        description="Open the window, on a file if one is given.",
        epilog=f"commands that need no display (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pgm-explorer {__version__}")
    _add_source(parser, _OR_FOLDER)
    _add_columns(parser)
    _add_model(parser)
    _add_decision(parser)
    return parser


def _add_source(parser: ArgumentParser, more: str = "") -> None:
    parser.add_argument("source", nargs="?", type=Path, help=f"a table or a .pgmscene file{more}")
    parser.add_argument("--example", metavar="NAME", help="a built-in scene instead of a file")


def _add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "COL is a column's name, or its number from 1.")
    add = group.add_argument
    add(
        "--features",
        **_LIST,
        default=[],
        metavar="COL",
        help="the feature columns, 'all' for every column of numbers, or 'best' for the pair that "
        "separates the classes best; default: guessed",
    )
    add("--categorical", **_LIST, metavar="COL", help="columns of numbers to treat as categories")
    add("--label", metavar="COL", help="the class column; default: guessed")
    add(
        "--column",
        action="append",
        type=_definition,
        metavar="'NAME = FORMULA'",
        help="add a column, which may be a feature or the class; it can be repeated",
    )
    add(
        "--where",
        action="append",
        metavar="FORMULA",
        help="keep only the rows where this is true; if it is repeated, all must be true",
    )
    add(
        "--missing",
        choices=["skip", "median", "marginal"],
        help="skip a row that lacks a number, fill in the training median, or predict it from "
        "its other features; default: skip",
    )
    add("--decimal", choices=["point", "comma"], help="the decimal mark; default: guessed")
    add(
        "--not-missing",
        nargs="+",
        type=float,
        action="extend",
        metavar="N",
        help="numbers such as 999 that are real values, not codes for a missing value",
    )
    _add_reading(add)


def _add_reading(add: Callable[..., object]) -> None:
    add("--encoding", help="the encoding of a text file, such as utf-8; default: guessed")
    add("--sheet", help="the sheet of a workbook, by its name or its number from 1")


def _add_model(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("models").add_argument
    add(
        "--models",
        **_LIST,
        choices=list(MODELS),
        help=f"the models to fit; default: {' '.join(DEFAULT_MODELS)}",
    )
    add(
        "--priors",
        **_LIST,
        type=_prior,
        metavar="P",
        help="the priors, as NAME=P or as numbers in class order; default: class frequencies",
    )
    for name, option in OPTIONS.items():
        if option.limits:
            text = f"{option.about}; default: {option.default:g}"
            add(f"--{name}", type=float, metavar=option.symbol, help=text)
        else:
            add(f"--{name}", action="store_const", const=True, help=option.about)


def _add_decision(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("testing and deciding")
    add = group.add_mutually_exclusive_group().add_argument
    _add_test_file(add)
    add(
        "--test-where",
        action="append",
        metavar="FORMULA",
        help="use the rows where this is true as the test set, as in 'year > 2005' or year=2005; "
        "repeat it to add more rows",
    )
    _add_threshold(group.add_argument)


def _add_test_file(add: Callable[..., object]) -> None:
    text = "count the errors on this file, or predict its rows if it has no classes"
    add("--test", action=_Once, type=Path, metavar="FILE", help=text)


def _add_threshold(add: Callable[..., object]) -> None:
    add(
        "--positive",
        metavar="CLASS",
        help="which of two classes is positive; default: yes, true or 1, or else the first",
    )
    add(
        "--threshold",
        type=float,
        metavar="T",
        help="choose the positive class when its posterior is at least T; default: 0.5",
    )


def _add_report(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--folds",
        type=_folds,
        metavar="K",
        help="cross-validate with K folds, or 'loo' for leave-one-out",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _fit(parser: ArgumentParser) -> None:
    _add_source(parser)
    _add_columns(parser)
    _add_model(parser)
    _add_decision(parser)
    _add_report(parser)
    add = parser.add_argument
    add(
        "--at",
        nargs="+",
        metavar="VALUE",
        help="print the posteriors at these feature values; ? stands for a missing category",
    )
    add("--exact", action="store_true", help="also give the estimates as fractions")
    add(
        "--predictions",
        type=Path,
        metavar="OUT",
        help="write the rows with their predictions as CSV",
    )


def _export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        type=Path,
        metavar="source",
        help="tables or .pgmscene files, in order",
    )
    add(
        "--example",
        dest="examples",
        action="append",
        default=[],
        metavar="NAME",
        help="a built-in scene, after the files; it may be repeated",
    )
    add(
        "-o",
        dest="out",
        type=Path,
        required=True,
        help="the file to write; its extension chooses the format",
    )
    add(
        "--size",
        type=_size,
        metavar="WxH",
        help="the width and height in pixels; default: 1920x1080",
    )
    add(
        "--theme",
        choices=["light", "dark", "print"],
        help="the colour scheme; 'print' stays readable in greyscale",
    )
    add("--steps", action="store_true", help="build the picture up a layer at a time")
    add("--title", metavar="TEXT", help="the heading of the first chart")
    from pgm_explorer.figures.catalogue import CHARTS  # which the other commands need not load

    add(
        "--charts",
        **_LIST,
        choices=list(CHARTS),
        metavar="NAME",
        help=f"the charts to export: {', '.join(CHARTS)}",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    sheet: dict[str, Any] = {"dest": "sheet_kind", "action": "store_const"}
    add("--worksheet", **sheet, const="questions", help="write a question sheet, as .pdf or .tex")
    add("--answers", **sheet, const="answers", help="write the answer key to that sheet")
    _add_columns(parser)
    _add_model(parser)
    _add_decision(parser)


def _words(parser: ArgumentParser) -> None:
    _add_source(parser, _OR_FOLDER)
    add = parser.add_argument
    add("--text", metavar="COL", help="the column of documents; default: guessed")
    add("--label", metavar="COL", help="the class column; default: guessed")
    _add_reading(add)
    add("--smoothing", type=float, metavar="L", help="added to every word's count; default: 1")
    add("--bernoulli", action="store_true", help="use only whether each word occurs, not how often")
    add("--classify", metavar="TEXT", help="print the posteriors of this text")
    _add_test_file(add)
    _add_threshold(add)
    _add_report(parser)


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.lower()):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError("give a width and a height, as in 1920x1080")


def _definition(text: str) -> tuple[str, str]:
    name, sign, formula = text.partition("=")
    if not (name.strip() and sign and formula.strip()) or formula[0] == "=" or name[-1] in "<>!":
        raise ArgumentTypeError("give a name and a formula, as in 'high = mpg > median(mpg)'")
    return " ".join(name.strip().strip("`").split()), formula.strip()


def _prior(text: str) -> tuple[str | None, float]:
    name, sign, value = text.rpartition("=")
    try:
        return name.strip() if sign else None, float(value)
    except ValueError:
        raise ArgumentTypeError("give a number, or a class and a number, as in Yes=0.2") from None


def _folds(text: str) -> int | str:
    if text.lower() == "loo":
        return "loo"
    if text.isdecimal() and len(text) < 10 and int(text) > 1:
        return int(text)
    raise ArgumentTypeError("give 2 or more folds, or loo")


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "fit": ("Fit the models and print their parameters and errors.", _fit),
    "export": ("Write a slide, a deck, an animation, a web page or a scene file.", _export),
    "words": ("Fit naive Bayes to documents.", _words),
    "examples": ("List the built-in scenes.", lambda parser: None),
}
