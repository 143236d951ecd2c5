"""Progress goes to standard error, so that standard output ends with a run's figures."""

import sys


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
