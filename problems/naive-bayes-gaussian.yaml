title: Apple or pear? A measurement and a category
question: >-
  A green fruit weighs 160 grams. Use naive Bayes to decide what it is. Take the weights in each
  class to follow a normal curve.
method: naive-bayes
columns: [Weight, Skin, Fruit]
data:
  - [135, Red, Apple]
  - [145, Green, Apple]
  - [150, Red, Apple]
  - [155, Green, Apple]
  - [165, Red, Apple]
  - [155, Green, Pear]
  - [175, Red, Pear]
  - [185, Green, Pear]
  - [205, Green, Pear]
query: [160, Green]
