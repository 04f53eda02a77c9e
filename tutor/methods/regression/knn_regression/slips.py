"""Known mistakes in KNN regression."""

from tutor.methods.classification.knn.slips import MEAN_SLIPS, NEIGHBOUR_SLIPS
from tutor.toolkit.slips import SPACE_SLIPS

SLIPS = (*SPACE_SLIPS, *NEIGHBOUR_SLIPS, *MEAN_SLIPS)
