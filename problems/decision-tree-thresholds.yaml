title: Thresholds on a temperature
question: >-
  Find the information gain of each threshold on Temperature, and grow the whole tree. Is tennis
  played at 84 degrees?
method: decision-tree
data: |
  Temperature  PlayTennis
  40           No
  48           No
  60           Yes
  72           Yes
  80           Yes
  90           No
query: 84
note: The six days are from Mitchell's Machine Learning.
