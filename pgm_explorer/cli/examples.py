"""The `examples` command."""

from argparse import Namespace

from pgm_explorer.scene.examples import EXAMPLES, LECTURE, LECTURE_SUMMARY, LECTURE_TITLE


def run(arguments: Namespace) -> None:
    width = max(map(len, EXAMPLES)) + 2
    print(f"{LECTURE:{width}}{LECTURE_TITLE}. {LECTURE_SUMMARY}.")
    for name, example in EXAMPLES.items():
        print(f"{name:{width}}{example.title}. {example.summary}.")
