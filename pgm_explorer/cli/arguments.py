"""The command line's grammar."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path

from pgm_explorer import __version__
from pgm_explorer.models.catalogue import DEFAULT_MODELS, MODELS


def parse(argv: Sequence[str]) -> Namespace:
    """The result's `command` names the module in this package that runs it."""
    command = argv[0] if argv and argv[0] in _COMMANDS else None
    if command is None:
        parser = _window_parser()
    else:
        summary, add_arguments = _COMMANDS[command]
        parser = ArgumentParser(f"pgm-explorer {command}", description=summary, allow_abbrev=False)
        add_arguments(parser)
    arguments = parser.parse_args(argv[1:] if command else argv)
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
    _add_source(parser)
    _add_columns(parser)
    return parser


def _add_source(parser: ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", type=Path, help="a table or a .pgmscene file")
    parser.add_argument("--example", metavar="NAME", help="a built-in scene instead of a file")


def _add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "COL is a name, or else a number from 1.")
    add = group.add_argument
    add("--features", nargs="+", default=[], metavar="COL", help="default: the first two numeric")
    add("--label", metavar="COL", help="the class column; default: guessed")


def _add_model(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("models").add_argument
    add("--models", nargs="+", choices=list(MODELS), help=f"default: {' '.join(DEFAULT_MODELS)}")
    add("--priors", nargs="+", type=float, metavar="P", help="one for each class, in their order")
    add("--unbiased", action="store_true", help="divide the scatter by N_k - 1 (pooled: N - K)")


def _add_report(parser: ArgumentParser) -> None:
    parser.add_argument("--test", type=Path, metavar="FILE", help="also count errors on this file")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _fit(parser: ArgumentParser) -> None:
    parser.epilog = "Any number of features may be given, or --features all."
    _add_source(parser)
    _add_columns(parser)
    _add_model(parser)
    _add_report(parser)


def _export(parser: ArgumentParser) -> None:
    _add_source(parser)
    add = parser.add_argument
    add("-o", dest="out", type=Path, required=True, help="its extension chooses the format")
    _add_columns(parser)
    _add_model(parser)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "fit": ("Fit the models and print their parameters and errors.", _fit),
    "export": ("Write a slide.", _export),
}
