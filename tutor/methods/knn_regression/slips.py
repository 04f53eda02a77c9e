"""Known mistakes in KNN regression."""

from tutor.methods.knn.slips import MEAN_SLIPS, NEIGHBOUR_SLIPS
from tutor.methods.space.slips import SPACE_SLIPS

SLIPS = (*SPACE_SLIPS, *NEIGHBOUR_SLIPS, *MEAN_SLIPS)
