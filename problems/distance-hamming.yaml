title: Hamming distance between two words
question: In how many positions do the words "euclidean" and "manhattan" differ?
method: distance
metric: hamming
data: [euclidean, manhattan]
