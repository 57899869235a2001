"""Self-play that makes the master's weights, and the exact solution that checks them."""

import os

# The matrices are too small to gain from threads, and one thread keeps a run repeatable.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
