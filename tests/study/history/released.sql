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
INSERT INTO "answers" VALUES('7db73db35fa140ff','["choice"]','"Training is slow when there are very many rows"');
INSERT INTO "answers" VALUES('2138dbc71bdc7fe6','["choice"]','"0.2"');
INSERT INTO "answers" VALUES('4c0f646700d6c864','["distance"]','"-7"');
INSERT INTO "answers" VALUES('4077c1ebfd5a8f81','["distance"]','"1"');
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
INSERT INTO "attempts" VALUES('7db73db35fa140ff','quiz','svm','svm-drawback','Which is a real drawback of a kernel SVM?','2026-12-20T00:00:00.675218+00:00','2026-12-20T00:00:00.675445+00:00',1.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('2138dbc71bdc7fe6','quiz','svm','svm-point-distance','How far is the point (2, 1) from the line 3x₁ + 4x₂ − 5 = 0?','2026-12-20T00:00:00.677627+00:00','2026-12-20T00:00:00.677685+00:00',0.0,1.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('4c0f646700d6c864','practice','distance','distance','title: Hamming distance
question: Find the Hamming distance between A and B.
method: distance
metric: hamming
data:
  A: [1, 1, 1, 1, 1, 1, 0]
  B: [0, 1, 0, 0, 0, 0, 1]
','2026-12-20T00:00:00.883784+00:00','2026-12-20T00:00:00.908714+00:00',0.0,2.0,0,NULL,NULL);
INSERT INTO "attempts" VALUES('22440934a8c09011','exam','distance','distance','title: Euclidean distance
question: Find the Euclidean distance between A and B.
method: distance
metric: euclidean
data:
  A: [3, 5]
  B: [4, 1]
','2026-12-20T00:00:01.168146+00:00','2026-12-20T00:00:01.175283+00:00',NULL,6.0,0,'a265a51e77c5a764',1);
INSERT INTO "attempts" VALUES('4077c1ebfd5a8f81','practice','distance','distance','title: Hamming distance
question: Find the Hamming distance between A and B.
method: distance
metric: hamming
data:
  A: [0, 1, 0, 0, 1, 0, 1]
  B: [1, 1, 0, 0, 0, 1, 1]
','2026-12-20T00:00:00.423058+00:00','2026-12-20T00:00:00.450931+00:00',0.0,2.0,0,NULL,NULL);
CREATE TABLE exams (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            choices TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            seconds_used REAL NOT NULL,
            started TEXT NOT NULL,
            finished TEXT
        );
INSERT INTO "exams" VALUES('a265a51e77c5a764','Mock exam','[null, ["distance"], 1, 12, "easy"]',12,8.1851482391357421875e-03,'2026-12-20T00:00:01.168106+00:00','2026-12-20T00:00:01.176319+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('exam date','2099-06-12');
CREATE TABLE slips (
            attempt TEXT NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            advice TEXT NOT NULL,
            PRIMARY KEY (attempt, name)
        );
COMMIT;
