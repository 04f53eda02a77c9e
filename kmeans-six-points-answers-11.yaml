shown:
  iteration 1/distances/P1: by a hint
