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
INSERT INTO "answers" VALUES('cb1a76ebf3c64ec0','["choice"]','"Training is slow when there are very many rows"');
INSERT INTO "answers" VALUES('2cbf0c51ca53cda6','["choice"]','"0.2"');
INSERT INTO "answers" VALUES('efd9a57d4cbd1a58','["iteration 1", "distances", "A"]','["1", "2"]');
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
INSERT INTO "attempts" VALUES('cb1a76ebf3c64ec0','quiz','svm','svm-drawback','Which is a real drawback of a kernel SVM?','2026-12-20T00:00:00.530982+00:00','2026-12-20T00:00:00.531182+00:00',1.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('2cbf0c51ca53cda6','quiz','svm','svm-point-distance','How far is the point (2, 1) from the line 3x₁ + 4x₂ − 5 = 0?','2026-12-20T00:00:00.533019+00:00','2026-12-20T00:00:00.533054+00:00',0.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('1670174cdeadff04','exam','distance','distance','method: distance
data: (0, 0) (3, 4)
','2026-12-20T00:00:00.686696+00:00','2026-12-21T00:00:00.899714+00:00',NULL,2.0,0,'a4602754685329e5',1);
INSERT INTO "attempts" VALUES('efd9a57d4cbd1a58','practice','kmeans','kmeans','title: k-means with 2 clusters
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
','2027-01-02T17:41:03.858833+00:00',NULL,NULL,NULL,0,NULL,NULL);
CREATE TABLE exams (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            choices TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            seconds_used REAL NOT NULL,
            started TEXT NOT NULL,
            finished TEXT
        );
INSERT INTO "exams" VALUES('a4602754685329e5','Mock exam','["/tmp/paper.yaml", null, null, null, null]',9,1.4659881591796875e-02,'2026-12-20T00:00:00.686653+00:00','2026-12-21T00:00:00.900660+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('exam date','2099-06-12');
CREATE TABLE slips (
            attempt TEXT NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            advice TEXT NOT NULL,
            PRIMARY KEY (attempt, name)
        );
COMMIT;
