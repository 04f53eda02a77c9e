title: Filling in a number and a category
question: >-
  Fill each gap from the 3 nearest people who have that value: with their mean for a number, and
  their commonest value for a category.
method: knn-impute
k: 3
data: |
  Name   Age  Years  Grade
  Asha   24   2      junior
  Ben    27   ?      junior
  Chen   31   7      ?
  Dara   33   9      senior
  Emil   36   8      senior
  Faye   45   20     senior
