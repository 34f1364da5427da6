"""Every claim worth making, by brute force."""

import numpy as np

TOLERANCE = 15


def every_disc(places):
    """Which Places each disc covers. A best disc is centred on one, or has two on its rim."""
    a, b = (places[i] for i in np.triu_indices(len(places), 1))
    near = (abs(a - b) > 1e-9) & (abs(a - b) <= 2 * TOLERANCE)
    middle, half = (a + b)[near] / 2, (a - b)[near] / 2
    aside = 1j * half / abs(half) * np.sqrt(TOLERANCE**2 - abs(half) ** 2)
    centres = np.concatenate([places, middle + aside, middle - aside])
    return abs(centres[:, None] - places) <= TOLERANCE + 1e-9
