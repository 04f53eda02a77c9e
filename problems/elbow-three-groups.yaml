title: Three groups, unevenly spaced
question: Find the lowest SSE of these nine numbers for k = 1 to 4, and choose k by the elbow.
note: >-
  By eye there are three groups. The first fall is so large that the chord picks k = 2 unless the
  curve is drawn further: `--set k_max=8` gives k = 3.
method: elbow
k_max: 4
data: [1, 2, 4, 20, 21, 23, 50, 52, 53]
