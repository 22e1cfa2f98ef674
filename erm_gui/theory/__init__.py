"""The mathematics, on NumPy arrays and without Qt. Points are (n, 2); labels are ±1."""

from erm_gui.theory import bounds
from erm_gui.theory.arrays import HOME, Box
from erm_gui.theory.classes import CLASSES
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.hypothesis_class import Deviation, HypothesisClass, Obstruction
from erm_gui.theory.memoriser import Memoriser
from erm_gui.theory.mixture import GaussianMixture
from erm_gui.theory.nearest_neighbour import NearestNeighbour
from erm_gui.theory.population import Population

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
]
