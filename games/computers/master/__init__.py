"""The master: a value network with search. NumPy is loaded by its modules, not by this package."""

import os

from games.engine.house import is_extended
from games.engine.rules import Rules

# On matrices this small, BLAS threads gain nothing, and take a core from the web server.
# The libraries read these once, when NumPy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("MKL_NUM_THREADS", "1")

# The newest folder in weights/. A released folder never changes: reviews and games name it.
VERSION = 2


class UnknownRules(ValueError):
    def __init__(self) -> None:
        super().__init__("The master is not ready for these rules.")


def knows(rules: Rules) -> bool:
    """Whether it can play, hint, review and give chances. Where it cannot, each raises UnknownRules."""
    return not is_extended(rules)


def check_knows(rules: Rules) -> None:
    if not knows(rules):
        raise UnknownRules
