"""The `examples` command."""

from argparse import Namespace

from pgm_explorer.scene.examples import EXAMPLES


def run(arguments: Namespace) -> None:
    width = max(map(len, EXAMPLES)) + 2
    for name, each in EXAMPLES.items():
        print(f"{name:{width}}{each.title}. {each.summary}.")
