"""The mathematics, on NumPy arrays and without Qt. Points are (n, 2); labels are ±1."""

from erm_gui.theory import bounds
from erm_gui.theory.arrays import HOME, Box
from erm_gui.theory.classes import CLASSES, parse_class
from erm_gui.theory.classes.hypothesis_class import Deviation, HypothesisClass, Obstruction
from erm_gui.theory.classes.vc_search import find_shattered
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.distributions.population import Population
from erm_gui.theory.learners.memoriser import Memoriser
from erm_gui.theory.learners.nearest_neighbour import NearestNeighbour

__all__ = [
    "CLASSES",
    "HOME",
    "Box",
    "Classifier",
    "Deviation",
    "GaussianMixture",
    "HypothesisClass",
    "Memoriser",
    "NearestNeighbour",
    "Obstruction",
    "Population",
    "bounds",
    "find_shattered",
    "parse_class",
]
