title: Is this document about China? Counting words
question: >-
  Four short documents are marked as about China or not. Use multinomial naive Bayes, with 1 added
  to each count, to classify the new one.
method: naive-bayes
text: Words
smoothing: 1
columns: [Words, China]
data:
  - [Chinese Beijing Chinese, yes]
  - [Chinese Chinese Shanghai, yes]
  - [Chinese Macao, yes]
  - [Tokyo Japan Chinese, no]
query: Chinese Chinese Chinese Tokyo Japan
note: The documents are from Manning, Raghavan and Schütze, Introduction to Information Retrieval.
