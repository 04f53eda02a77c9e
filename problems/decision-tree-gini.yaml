title: CART, with the Gini index
question: >-
  Grow a tree of binary splits by the Gini index, with at most two tests on a path. Will a young
  student with a medium income and fair credit buy a computer?
method: decision-tree
criterion: gini
branching: binary
depth: 2
id: RID
data: |
  RID  age     income  student  credit     buys
  1    youth   high    no       fair       no
  2    youth   high    no       excellent  no
  3    middle  high    no       fair       yes
  4    senior  medium  no       fair       yes
  5    senior  low     yes      fair       yes
  6    senior  low     yes      excellent  no
  7    middle  low     yes      excellent  yes
  8    youth   medium  no       fair       no
  9    youth   low     yes      fair       yes
  10   senior  medium  yes      fair       yes
  11   youth   medium  yes      excellent  yes
  12   middle  medium  no       excellent  yes
  13   middle  high    yes      fair       yes
  14   senior  medium  no       excellent  no
query: [youth, medium, yes, fair]
note: The table is from Han and Kamber's Data Mining.
