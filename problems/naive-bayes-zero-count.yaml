title: One count of zero, and Laplace smoothing
question: >-
  Each row stands for as many emails as its count. Classify an email from a known sender that has a
  link and a prize in its subject. Use Laplace smoothing, which adds 1 to each count.
method: naive-bayes
smoothing: 1
count: Count
columns: [Sender, Link, Subject, Kind, Count]
data:
  - [Unknown, Yes, Prize, Spam, 6]
  - [Unknown, Yes, Bill, Spam, 1]
  - [Unknown, No, Prize, Spam, 1]
  - [Known, No, Meeting, Ham, 6]
  - [Known, Yes, Bill, Ham, 1]
  - [Unknown, No, Meeting, Ham, 4]
  - [Known, No, Prize, Ham, 1]
query: [Known, Yes, Prize]
note: >-
  No spam came from a known sender. Without smoothing, that one count would make the email ham for
  certain, whatever else it held.
