"""The master: a value network with search. NumPy is loaded by its modules, not by this package."""

import os

# On matrices this small, BLAS threads gain nothing, and take a core from the web server.
# The libraries read these once, when NumPy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("MKL_NUM_THREADS", "1")

# The newest of those in versions.py.
VERSION = 3
