import numpy as np

from erm_gui.theory import CLASSES, GaussianMixture, Population


def test_dot_products_of_labels_do_not_overflow():
    P, rng = GaussianMixture([(0, 0)], [1], [1], [1]), np.random.default_rng(0)
    X, y = P.sample(200, rng)
    F = CLASSES["thresholds"]
    for labels in (
        y,
        F.fit(X, y).predict(X),
        F.labelings(X)[0],
        Population(X, y).sample(200, rng)[1],
    ):
        assert labels @ labels == 200
