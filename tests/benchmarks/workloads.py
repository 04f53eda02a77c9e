"""The benchmark's data, and the scikit-learn scripts that print only the answer."""

import json

import numpy as np

SMALL = {
    "kmeans-a1-c2": """
from sklearn.cluster import KMeans
X = [[2, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]]
print(KMeans(3, init=[X[0], X[3], X[6]], n_init=1).fit(X).labels_)""",
    "knn-height-weight": """
from sklearn.neighbors import KNeighborsClassifier
X = [[167, 51], [182, 62], [176, 69], [173, 64], [172, 65], [174, 56], [169, 58], [173, 57],
     [170, 55]]
print(KNeighborsClassifier(3).fit(X, list("UNNNNUNNN")).predict([[170, 57]]))""",
    "single-link-six-numbers": """
from sklearn.cluster import AgglomerativeClustering
X = [[18], [22], [25], [42], [27], [43]]
print(AgglomerativeClustering(linkage="single").fit(X).children_)""",
    "svm-diamond-and-square": """
from sklearn.svm import SVC
X = [[3, 1], [3, -1], [6, 1], [6, -1], [1, 0], [0, 1], [0, -1], [-1, 0]]
model = SVC(kernel="linear", C=1e6).fit(X, [1] * 4 + [-1] * 4)
print(model.coef_, model.intercept_)""",
}
QUERY = [0.5] * 8
_READ = """
import pandas
table = pandas.read_csv(file)
X, y = table.iloc[:, :8].to_numpy(), table.iloc[:, -1]
"""
_KNN = "from sklearn.neighbors import KNeighborsClassifier as Knn\n"
_KMEANS = "from sklearn.cluster import KMeans\nprint(KMeans(8, init=X[:8], tol=0).fit(X).inertia_)"
_SVC = "from sklearn.svm import SVC\n"
_LINKAGE = """from sklearn.cluster import AgglomerativeClustering
print(AgglomerativeClustering(4, linkage={!r}).fit(X).labels_)"""

# What is compared, its rows, their last column, tutor's keys, and the script.
LARGE = [
    (
        "`knn`, one query",
        100_000,
        "class",
        f"method=knn;k=5;query={QUERY}",
        _KNN + f"print(Knn(5).fit(X, y).predict([{QUERY}]))",
    ),
    (
        "`knn`, `test: 0.3`",
        100_000,
        "class",
        "method=knn;k=5;test=0.3",
        _KNN
        + """from sklearn.model_selection import train_test_split
X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
print(Knn(5).fit(X, y).score(X_test, y_test))""",
    ),
    (
        "`kmeans`, k = 8",
        100_000,
        "",
        "method=kmeans;k=8",
        _KMEANS,
    ),
    *(
        (
            f"`agglomerative`, {linkage}",
            2_000,
            "",
            f"method=agglomerative;k=4;linkage={linkage}",
            _LINKAGE.format(linkage),
        )
        for linkage in ("single", "average", "ward")
    ),
    (
        "`dbscan`",
        2_000,
        "",
        "method=dbscan;eps=2;min_points=5",
        "from sklearn.cluster import DBSCAN\nprint(DBSCAN(2, min_samples=5).fit(X).labels_)",
    ),
    (
        "`svm`, linear",
        2_000,
        "class",
        "method=svm;c=1",
        _SVC + "print(SVC(kernel='linear').fit(X, y).coef_)",
    ),
    (
        "`svm`, RBF",
        2_000,
        "class",
        "method=svm;c=1;kernel=rbf;gamma=0.125",
        _SVC + "print(SVC(gamma=0.125).fit(X, y).support_)",
    ),
]

ARRAY = """
import numpy as np
chance = np.random.default_rng({})
y = chance.integers(4, size=100_000)
X = chance.normal(size=(4, 8))[y] * 1.2 + chance.normal(size=(100_000, 8))
"""
# tutor's script, and then scikit-learn's.
ARRAYS = {
    "`knn`, one query": (
        "import tutor\n"
        f"print(tutor.solve(dict(method='knn', k=5, data=np.c_[X, y], query={QUERY})))",
        _KNN + f"print(Knn(5).fit(X, y).predict([{QUERY}]))",
    ),
    "`kmeans`, k = 8": (
        "import tutor; print(tutor.solve(dict(method='kmeans', k=8, data=X)))",
        _KMEANS,
    ),
}

_FIT, _QUERIED = ".fit(X, y)", f".fit(X, y).predict([{QUERY}])"


def _peer(call):
    """A script from a call that starts with its module in scikit-learn."""
    module = call.partition(".")[0]
    return f"from sklearn import {module}\nprint({call})"


# Each method's keys, the kind of its data (see `write_data`), a usual size, and its peer's script.
GROWTH = [
    ("method=distance", "", 100, _peer("metrics.pairwise_distances(X)")),
    (
        f"method=knn;k=5;query={QUERY}",
        "class",
        10_000,
        _peer("neighbors.KNeighborsClassifier(5)" + _QUERIED),
    ),
    (
        f"method=knn-regression;k=5;query={QUERY}",
        "value",
        10_000,
        _peer("neighbors.KNeighborsRegressor(5)" + _QUERIED),
    ),
    ("method=knn-impute;k=5", "gaps", 500, _peer("impute.KNNImputer().fit_transform(X)")),
    (
        f"method=nearest-centroid;query={QUERY}",
        "class",
        10_000,
        _peer("neighbors.NearestCentroid()" + _QUERIED),
    ),
    ("method=kmeans;k=8", "", 10_000, _KMEANS),
    (
        "method=elbow;k_max=6",
        "",
        500,
        "from sklearn.cluster import KMeans\n"
        "print([KMeans(k, n_init=10).fit(X).inertia_ for k in range(1, 7)])",
    ),
    ("method=kmedoids;k=4", "", 500, ""),
    ("method=agglomerative;k=4;linkage=complete", "", 500, _LINKAGE.format("complete")),
    ("method=divisive;k=4", "", 500, ""),
    ("method=divisive;split=diana;k=4", "", 500, ""),
    ("method=dbscan;eps=2;min_points=5", "", 500, _peer("cluster.DBSCAN(2).fit_predict(X)")),
    ("method=fuzzy-cmeans;k=4", "", 2_000, ""),
    ("method=gaussian-mixture;k=4", "", 2_000, _peer("mixture.GaussianMixture(4).fit(X).means_")),
    ("method=svm;c=1", "class", 500, _peer(f"svm.SVC(kernel='linear'){_FIT}.coef_")),
    (
        "method=svm-regression;c=1;epsilon=0.5",
        "value",
        200,
        _peer(f"svm.SVR(kernel='linear', epsilon=0.5){_FIT}.coef_"),
    ),
    (
        "method=decision-tree",
        "class",
        2_000,
        _peer(f"tree.DecisionTreeClassifier(criterion='entropy'){_FIT}.get_n_leaves()"),
    ),
    ("method=find-s", "concept", 1_000, ""),
    ("method=candidate-elimination", "concept", 1_000, ""),
    (
        "method=adaboost;rounds=20",
        "class",
        2_000,
        _peer(f"ensemble.AdaBoostClassifier(n_estimators=20){_FIT}.estimator_weights_"),
    ),
    (
        "method=svm-gradient;rate=0.01;regularization=0.01;epochs=2",
        "class",
        2_000,
        _peer(f"linear_model.SGDClassifier(alpha=0.01, max_iter=2){_FIT}.coef_"),
    ),
    (
        "method=linear-regression",
        "value",
        10_000,
        _peer(f"linear_model.LinearRegression(){_FIT}.coef_"),
    ),
    (
        "method=logistic-regression;rate=0.1;iterations=100",
        "class",
        2_000,
        _peer(f"linear_model.LogisticRegression(){_FIT}.coef_"),
    ),
    (f"method=local-regression;bandwidth=2;query={QUERY}", "value", 10_000, ""),
    ("method=bayes", "hypotheses", 50, ""),
    (
        f"method=naive-bayes;query={QUERY}",
        "class",
        10_000,
        _peer("naive_bayes.GaussianNB()" + _QUERIED),
    ),
    ("method=bayes-network", "variables", 5, ""),
    (
        "method=perceptron;epochs=10",
        "class",
        2_000,
        _peer(f"linear_model.Perceptron(max_iter=10, tol=None, shuffle=False){_FIT}.coef_"),
    ),
    (
        "method=neural-network",
        "epochs",
        50,
        "import json\nfrom sklearn.neural_network import MLPClassifier as Net\n"
        "keys = json.load(open(file))\n"
        "net = Net([2], 'logistic', solver='sgd', batch_size=1, max_iter=keys['epochs'],\n"
        "          learning_rate_init=keys['rate'], n_iter_no_change=keys['epochs'])\n"
        "print(net.fit(keys['input'], keys['output']).coefs_)",
    ),
    ("method=q-learning", "moves", 200, ""),
    ("method=value-iteration", "cells", 40, ""),
    ("method=apriori;min_support=5%;min_confidence=60%", "baskets", 500, ""),
    ("method=apriori;working=fp-growth;min_support=5%", "baskets", 100, ""),
    ("method=pca;k=2", "", 10_000, _peer("decomposition.PCA(2).fit_transform(X)")),
    ("method=rand-index", "labels", 10_000, _peer("metrics.rand_score(*X.T)")),
    ("method=silhouette;target=class", "class", 500, _peer("metrics.silhouette_score(X, y)")),
    ("method=confusion", "labels", 10_000, _peer("metrics.confusion_matrix(*X.T)")),
    ("method=roc;positive_class=1", "scores", 10_000, _peer("metrics.roc_auc_score(*X.T)")),
    ("method=error-interval", "trials", 100, ""),
]


def script(body, file):
    return f"file = {file!r}\n" + _READ * file.endswith(".csv") + body


def write_data(folder, size, kind, seed):
    """A problem file for the kinds in `PROBLEMS`, and otherwise a CSV file. Gives its name."""
    chance, stem = np.random.default_rng(seed), f"{kind or 'points'}-{size}"
    if kind in PROBLEMS:
        name, text = f"{stem}.yaml", json.dumps(PROBLEMS[kind](size, chance))
    else:
        columns = _columns(size, kind, chance)
        lines = [",".join(columns), *map(",".join, zip(*columns.values()))]
        name, text = f"{stem}.csv", "\n".join(lines)
    (folder / name).write_text(text + "\n")
    return name


def _columns(rows, kind, chance):
    """Four overlapping groups in eight dimensions, or what the `kind` makes of them."""
    groups = chance.integers(4, size=rows)
    points = chance.normal(size=(4, 8))[groups] * 1.2 + chance.normal(size=(rows, 8))
    columns = {f"x{n + 1}": np.char.mod("%.4f", values) for n, values in enumerate(points.T)}
    if kind == "class":
        columns["class"] = np.array(["red", "blue"])[groups % 2]
    elif kind == "value":
        columns["value"] = np.char.mod("%.3f", points.sum(axis=1) + chance.normal(size=rows))
    elif kind == "gaps":
        columns["x1"][chance.random(rows) < 0.1] = ""
    elif kind == "labels":
        guessed = np.where(chance.random(rows) < 0.8, groups, chance.integers(4, size=rows))
        columns = {"actual": groups.astype(str), "predicted": guessed.astype(str)}
    elif kind == "scores":
        columns = {"actual": (groups % 2).astype(str), "score": columns["x1"]}
    elif kind == "concept":
        columns = dict(zip(columns, np.where(points > 0, "high", "low").T))
        columns["class"] = np.where((points[:, :2] > 0).all(axis=1), "yes", "no")
    return columns


def _hypotheses(size, chance):
    likelihoods = {f"H{n}": round(chance.random(), 3) for n in range(size)}
    priors = dict.fromkeys(likelihoods, 1 / size)
    return {"method": "bayes", "priors": priors, "likelihoods": likelihoods}


def _variables(size, chance):
    """A chain. A sum has a term for each case of the hidden variables, so all but four are seen."""
    links = (
        f"P(V{n} | {no}V{n - 1}) = {chance.uniform(0.1, 0.9):.2f}"
        for n in range(1, size)
        for no in ("", "~")
    )
    return {
        "method": "bayes-network",
        "probabilities": "\n".join(["P(V0) = 0.3", *links]),
        "query": f"P(V0 | {', '.join(f'V{n}' for n in range(4, size))})",
    }


def _epochs(size, chance):
    return {
        "method": "neural-network",
        "input": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "output": [0, 1, 1, 0],
        "weights": [chance.normal(size=(units, 2)).round(2).tolist() for units in (2, 1)],
        "biases": [[0.1, -0.1], [0.1]],
        "rate": 0.5,
        "epochs": size,
    }


def _moves(size, chance):
    """A random walk round a ring of twenty states."""
    moves = chance.choice((-1, 1), size).tolist()
    states = (np.cumsum([0, *moves]) % 20).tolist()
    steps = [
        [f"s{here}", "on" if move > 0 else "back", 10 if there == 0 else -1, f"s{there}"]
        for here, move, there in zip(states, moves, states[1:])
    ]
    return {"method": "q-learning", "steps": steps, "rate": 0.5, "discount": 0.9}


def _cells(size, chance):
    cells = np.array(["."] * (size - 2) + ["-1", "+1"]).reshape(-1, 10)
    grid = "\n".join(map("  ".join, cells))
    return {"method": "value-iteration", "grid": grid, "noise": 0.2, "discount": 0.9}


def _baskets(size, chance):
    held = chance.random((size, 12)) < np.linspace(0.6, 0.1, 12)
    baskets = [[f"I{n}" for n in np.flatnonzero(own)] or ["I0"] for own in held]
    return {"method": "apriori", "transactions": baskets}


PROBLEMS = {
    "hypotheses": _hypotheses,
    "variables": _variables,
    "epochs": _epochs,
    "moves": _moves,
    "cells": _cells,
    "baskets": _baskets,
    "trials": lambda size, _: {"method": "error-interval", "errors": size // 5, "n": size},
}
