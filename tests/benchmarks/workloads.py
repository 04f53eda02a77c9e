"""The benchmark's data, and the scikit-learn scripts that print only the answer."""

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
table = pandas.read_csv({file!r})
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
    (
        "`decision-tree`, depth 6",
        100_000,
        "class",
        "method=decision-tree;depth=6",
        """from sklearn.tree import DecisionTreeClassifier as Tree
print(Tree(criterion='entropy', max_depth=6).fit(X, y).get_n_leaves())""",
    ),
    (
        "`naive-bayes`",
        100_000,
        "class",
        f"method=naive-bayes;query={QUERY}",
        f"from sklearn.naive_bayes import GaussianNB as B\nprint(B().fit(X, y).predict([{QUERY}]))",
    ),
    (
        "`linear-regression`",
        100_000,
        "value",
        "method=linear-regression",
        "from sklearn.linear_model import LinearRegression as Line\nprint(Line().fit(X, y).coef_)",
    ),
    (
        "`pca`, k = 2",
        100_000,
        "",
        "method=pca;k=2",
        "from sklearn.decomposition import PCA\nprint(PCA(2).fit_transform(X))",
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

# Each method's keys, its last column, and a size that is large for it.
GROWTH = [
    ("method=distance", "", 100),
    (f"method=knn;k=5;query={QUERY}", "class", 20_000),
    (f"method=knn-regression;k=5;query={QUERY}", "value", 20_000),
    ("method=knn-impute;k=5", "gaps", 500),
    ("method=nearest-centroid;test=0.3", "class", 20_000),
    ("method=kmeans;k=4", "", 20_000),
    ("method=elbow;k_max=6", "", 500),
    ("method=kmedoids;k=4", "", 500),
    ("method=agglomerative;linkage=complete", "", 500),
    ("method=divisive;k=4", "", 500),
    ("method=divisive;split=diana;k=4", "", 500),
    ("method=dbscan;eps=2;min_points=5", "", 500),
    ("method=fuzzy-cmeans;k=4", "", 2_000),
    ("method=gaussian-mixture;k=4", "", 2_000),
    ("method=svm;c=1", "class", 500),
    ("method=svm-regression;c=1;epsilon=0.5", "value", 500),
    ("method=svm-gradient;rate=0.01;regularization=0.01;epochs=2", "class", 2_000),
    ("method=rand-index", "labels", 20_000),
    ("method=confusion", "labels", 20_000),
    ("method=silhouette;target=class", "class", 500),
]


def script(body, file):
    return _READ.format(file=file) + body


def write_table(folder, rows, last, seed):
    """Four overlapping groups in eight dimensions, as a CSV file. Gives its name."""
    chance = np.random.default_rng(seed)
    groups = chance.integers(4, size=rows)
    points = chance.normal(size=(4, 8))[groups] * 1.2 + chance.normal(size=(rows, 8))
    columns = {f"x{n + 1}": np.char.mod("%.4f", values) for n, values in enumerate(points.T)}
    if last == "class":
        columns["class"] = np.array(["red", "blue"])[groups % 2]
    elif last == "value":
        columns["value"] = np.char.mod("%.3f", points.sum(axis=1) + chance.normal(size=rows))
    elif last == "gaps":
        columns["x1"][chance.random(rows) < 0.1] = ""
    elif last == "labels":
        guessed = np.where(chance.random(rows) < 0.8, groups, chance.integers(4, size=rows))
        columns = {"actual": groups.astype(str), "predicted": guessed.astype(str)}
    name = f"{last or 'points'}-{rows}.csv"
    lines = [",".join(columns), *map(",".join, zip(*columns.values()))]
    (folder / name).write_text("\n".join(lines) + "\n")
    return name
