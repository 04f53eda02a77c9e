-- A progress file that version 0.1.0 wrote. released.json is what that version made of it.
PRAGMA application_id = 1414878290;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
            attempt TEXT NOT NULL REFERENCES attempts,
            path TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (attempt, path)
        );
INSERT INTO "answers" VALUES('d5bfc8f697ad692a','["choice"]','"Training is slow when there are very many rows"');
INSERT INTO "answers" VALUES('9e96037121fa57dd','["choice"]','"0.2"');
INSERT INTO "answers" VALUES('aafaf3a3e7841ea8','["distance"]','"-7"');
INSERT INTO "answers" VALUES('170b3d4cab7c7424','["distance"]','"1"');
CREATE TABLE attempts (
            id TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            topic TEXT NOT NULL,
            item TEXT NOT NULL,
            question TEXT NOT NULL,
            started TEXT NOT NULL,
            finished TEXT,
            score REAL,
            out_of REAL,
            hints INTEGER NOT NULL,
            exam TEXT REFERENCES exams,
            number INTEGER
        );
INSERT INTO "attempts" VALUES('d5bfc8f697ad692a','quiz','svm','svm-drawback','Which is a real drawback of a kernel SVM?','2026-12-20T00:00:00.394550+00:00','2026-12-20T00:00:00.394802+00:00',1.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('9e96037121fa57dd','quiz','svm','svm-point-distance','How far is the point (2, 1) from the line 3x₁ + 4x₂ − 5 = 0?','2026-12-20T00:00:00.396746+00:00','2026-12-20T00:00:00.396792+00:00',0.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('aafaf3a3e7841ea8','practice','distance','distance','title: Hamming distance
question: Find the Hamming distance between A and B.
method: distance
metric: hamming
data:
  A: [1, 1, 1, 1, 1, 1, 0]
  B: [0, 1, 0, 0, 0, 0, 1]
','2026-12-20T00:00:00.640257+00:00','2026-12-20T00:00:00.647711+00:00',0.0,2.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('355db99934f247d7','exam','distance','distance','title: Euclidean distance
question: Find the Euclidean distance between A and B.
method: distance
metric: euclidean
data:
  A: [3, 5]
  B: [4, 1]
','2026-12-20T00:00:00.817591+00:00','2026-12-20T00:00:00.825612+00:00',NULL,6.0,0,'bb4f40ce048da583',1);
INSERT INTO "attempts" VALUES('170b3d4cab7c7424','practice','distance','distance','title: Hamming distance
question: Find the Hamming distance between A and B.
method: distance
metric: hamming
data:
  A: [0, 1, 0, 0, 1, 0, 1]
  B: [1, 1, 0, 0, 0, 1, 1]
','2026-12-20T00:00:00.995916+00:00','2026-12-20T00:00:01.003777+00:00',0.0,2.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('2fe217baa41087d0','exam','svm','svm','title: A linear SVM with a hard margin
question: >-
  Find the hyperplane with the widest margin between the two classes.
  Give the support vectors, their multipliers, w, b and the margin 2/‖w‖,
  and classify (4, 4).
method: svm
positive:
  - [3, 5]
  - [6, 4]
  - [6, 5]
  - [5, 3]
negative:
  - [2, -1]
  - [1, -1]
  - [0, 3]
  - [2, 2]
query: [4, 4]
','2026-12-21T00:00:00.739134+00:00','2026-12-21T00:00:00.749230+00:00',NULL,10.0,0,'fe163d44b924003c',1);
INSERT INTO "attempts" VALUES('0672d0e37b13f15f','exam','kmeans','kmeans','title: k-means with 2 clusters
question: >-
  Use k-means with Euclidean distance to put these 7 points into 2 clusters,
  starting with C and F as the centroids. Give the final clusters, their
  centroids and the SSE.
method: kmeans
k: 2
data:
  A: [4, 10]
  B: [4, 7]
  C: [4, 2]
  D: [5, 5]
  E: [6, 9]
  F: [5, 1]
  G: [5, 3]
centroids: [C, F]
','2026-12-21T00:00:00.739151+00:00','2026-12-21T00:00:00.751066+00:00',NULL,10.0,0,'fe163d44b924003c',2);
INSERT INTO "attempts" VALUES('84adb52c01eecee4','exam','knn','knn','title: KNN with k = 3
question: >-
  Use the 3 nearest neighbours by Manhattan distance to predict the variety
  of the point (9, 1).
method: knn
k: 3
metric: manhattan
columns: [Length, Width, Variety]
data:
  - [5, 7, White]
  - [2, 5, White]
  - [2, 1, Red]
  - [3, 4, Red]
  - [5, 1, White]
  - [4, 1, Red]
  - [3, 7, White]
query: [9, 1]
','2026-12-21T00:00:00.739158+00:00','2026-12-21T00:00:00.752215+00:00',NULL,10.0,0,'fe163d44b924003c',3);
INSERT INTO "attempts" VALUES('de26f884a727ab5c','exam','agglomerative','agglomerative','title: Merging by average link
question: >-
  Cluster the 5 points of this distance matrix from the bottom up by average
  link. Give each merge with its height and the updated distances, draw
  the dendrogram, and cut it into 2 clusters.
method: agglomerative
linkage: average
k: 2
matrix:
  A: [0, 13, 11, 5, 9]
  B: [13, 0, 20, 12, 8]
  C: [11, 20, 0, 10, 12]
  D: [5, 12, 10, 0, 12]
  E: [9, 8, 12, 12, 0]
','2026-12-21T00:00:00.739164+00:00','2026-12-21T00:00:00.753828+00:00',NULL,10.0,0,'fe163d44b924003c',4);
INSERT INTO "attempts" VALUES('c8fa0669d3f78f7c','exam','divisive','divisive','title: Splitting into 3 clusters
question: >-
  Divide the 5 points of this distance matrix into 3 clusters by DIANA.
  Each time, split the cluster of largest diameter with a splinter group.
  Give each split, and draw the dendrogram.
method: divisive
split: diana
k: 3
matrix:
  A: [0, 6, 10, 9, 2]
  B: [6, 0, 4, 15, 8]
  C: [10, 4, 0, 19, 12]
  D: [9, 15, 19, 0, 7]
  E: [2, 8, 12, 7, 0]
','2026-12-21T00:00:00.739168+00:00','2026-12-21T00:00:00.755795+00:00',NULL,10.0,0,'fe163d44b924003c',5);
CREATE TABLE exams (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            choices TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            seconds_used REAL NOT NULL,
            started TEXT NOT NULL,
            finished TEXT
        );
INSERT INTO "exams" VALUES('bb4f40ce048da583','Mock exam','[null, ["distance"], 1, 12, "easy"]',12,8.9681148529052734375e-03,'2026-12-20T00:00:00.817517+00:00','2026-12-20T00:00:00.826559+00:00');
INSERT INTO "exams" VALUES('fe163d44b924003c','Mock exam','',60,1.74922943115234375e-02,'2026-12-21T00:00:00.739094+00:00','2026-12-21T00:00:00.756651+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('exam date','2099-06-12');
CREATE TABLE slips (
            attempt TEXT NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            advice TEXT NOT NULL,
            PRIMARY KEY (attempt, name)
        );
COMMIT;
