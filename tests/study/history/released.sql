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
INSERT INTO "answers" VALUES('4c65fb2e53a073f3','["choice"]','"Training is slow when there are very many rows"');
INSERT INTO "answers" VALUES('a27fcdce20d6b634','["choice"]','"0.2"');
INSERT INTO "answers" VALUES('8b519b2e42c99e33','["iteration 1", "distances", "A"]','["1", "2"]');
INSERT INTO "answers" VALUES('19d70ebda3e6bb80','["iteration 1", "distances", "A"]','["1", "2"]');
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
INSERT INTO "attempts" VALUES('4c65fb2e53a073f3','quiz','svm','svm-drawback','Which is a real drawback of a kernel SVM?','2026-12-20T00:00:00.779072+00:00','2026-12-20T00:00:00.779257+00:00',1.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('a27fcdce20d6b634','quiz','svm','svm-point-distance','How far is the point (2, 1) from the line 3x₁ + 4x₂ − 5 = 0?','2026-12-20T00:00:00.780885+00:00','2026-12-20T00:00:00.780930+00:00',0.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('8b519b2e42c99e33','exam','kmeans','kmeans','title: k-means with 2 clusters
question: >-
  Use k-means with Euclidean distance to put these 6 points into 2 clusters,
  starting with C and E as the centroids. Give the final clusters, their
  centroids and the SSE.
method: kmeans
k: 2
data:
  A: [24]
  B: [10]
  C: [19]
  D: [7]
  E: [9]
  F: [20]
centroids: [C, E]
','2026-12-20T00:00:00.933498+00:00','2026-12-20T00:00:00.949624+00:00',0.0,6.0,0,'b58c0265ec16b546',1);
INSERT INTO "attempts" VALUES('19d70ebda3e6bb80','practice','kmeans','kmeans','title: k-means with 2 clusters
question: >-
  Use k-means with Euclidean distance to put these 6 points into 2 clusters,
  starting with C and F as the centroids. Give the final clusters, their
  centroids and the SSE.
method: kmeans
k: 2
data:
  A: [13]
  B: [19]
  C: [14]
  D: [29]
  E: [30]
  F: [23]
centroids: [C, F]
','2027-01-02T17:42:53.245061+00:00',NULL,NULL,NULL,0,NULL,NULL);
CREATE TABLE exams (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            choices TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            seconds_used REAL NOT NULL,
            started TEXT NOT NULL,
            finished TEXT
        );
INSERT INTO "exams" VALUES('b58c0265ec16b546','Mock exam','[null, ["kmeans"], 2, 8, "easy"]',8,1.7054080963134765625e-02,'2026-12-20T00:00:00.933461+00:00','2026-12-20T00:00:00.950548+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('exam date','2099-06-12');
CREATE TABLE slips (
            attempt TEXT NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            advice TEXT NOT NULL,
            PRIMARY KEY (attempt, name)
        );
COMMIT;
