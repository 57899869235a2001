"""The rules of Ludo as frozen values and plain functions: no Django, no clock, no I/O.

Other programs may import this package. docs/engine.md describes it.
"""
