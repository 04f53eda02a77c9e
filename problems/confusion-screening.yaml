title: High accuracy, low precision
question: >-
  Of 1,000 people, 10 are ill. A test finds 8 of them, and wrongly flags 40 who are well. Score
  the test.
method: confusion
tp: 8
fn: 2
fp: 40
tn: 950
positive_class: ill
