"""Functions for the second process in which these tests use faiss, apart from torch."""

import pkgutil
import sys
from unittest import mock

from glotlab.report.section import Section
from tests.support.figures import collisions


def call(name, *arguments):
    """The result as a plain tuple, since unpickling its own class would import faiss."""
    return tuple(pkgutil.resolve_name(name)(*arguments))


def run_watching_figures(project, settings):
    """Run the study. Returns the collisions in each of its figures."""
    found, save = {}, Section.figure

    def save_and_search(section, name, figure, caption):
        save(section, name, figure, caption)
        found[name] = collisions(figure)

    with mock.patch.object(Section, "figure", save_and_search):
        project.run("shift", settings)
    return found


def imported(module):
    return module in sys.modules
