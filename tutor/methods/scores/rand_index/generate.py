"""Fresh Rand index problems."""

from random import Random
from typing import Any

# Points, classes and clusters. Easy and exam are worked pair by pair, hard from the table.
_SIZES = {"easy": ((4, 5), 2, (2,)), "exam": ((6, 7), 3, (2, 3)), "hard": ((12, 18), 3, (3, 4))}
_SUBJECTS = (
    ("news stories", "topic", ("sport", "arts", "science")),
    ("photographs", "animal", ("cat", "dog", "fox")),
    ("fruits", "kind", ("apple", "pear", "plum")),
    ("songs", "style", ("jazz", "folk", "rock")),
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    sizes, classes, ks = _SIZES[level]
    count, k = chance.randint(*sizes), chance.choice(ks)
    things, trait, names = chance.choice(_SUBJECTS)
    predicted = chance.sample([*range(k), *chance.choices(range(k), k=count - k)], count)
    actual = [
        c % classes if chance.random() < 0.5 else chance.randrange(classes) for c in predicted
    ]
    return {
        "title": f"Scoring {k} clusters of {things}",
        "question": f"An algorithm has put {count} {things} into {k} clusters, and the true "
        f"{trait} of each is known. Find the Rand index, the adjusted Rand index and the purity.",
        "actual": [names[kind] for kind in actual],
        "predicted": [cluster + 1 for cluster in predicted],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(0.05 < answer["adjusted_rand"] < 0.9)
