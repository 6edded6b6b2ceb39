"""Functions for the second process in which these tests use faiss, apart from torch."""

import pkgutil
import sys


def call(name, *arguments):
    """The result as a plain tuple, since unpickling its own class would import faiss."""
    return tuple(pkgutil.resolve_name(name)(*arguments))


def imported(module):
    return module in sys.modules
