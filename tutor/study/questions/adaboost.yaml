topic: adaboost
questions:
  - id: adaboost-error
    question: >-
      Four rows have the weights 0.1, 0.2, 0.3 and 0.4. A stump gets the first two wrong. What is
      its weighted error?
    answer: 0.3
    wrong: [0.15, 0.5, 0.7]
    reason: Add up the weights of the wrong rows, 0.1 + 0.2 = 0.3.

  - id: adaboost-alpha
    question: A stump has a weighted error of 0.2. With α = ½·ln((1 − ε)/ε), what is its α?
    answer: 0.69
    wrong: [1, 1.39, 2]
    reason: The fraction is 0.8/0.2 = 4, and half of ln 4 is 0.69.

  - id: adaboost-new-weight
    question: >-
      Five rows have equal weights, and a stump gets one of them wrong. What does that row weigh
      after normalising?
    answer: 0.5
    wrong: [0.125, 0.2, 0.4]
    reason: The wrong rows always share half of the new weight, and here there is only one.

  - id: adaboost-vote
    question: >-
      Three stumps have α = 0.9, 0.4 and 0.3. They vote +1, −1 and −1. What is the weighted vote?
    answer: 0.2
    wrong: [-1, -0.2, 1.6]
    reason: It is 0.9 − 0.4 − 0.3 = 0.2, so the class is +1, though two stumps say −1.

  - id: adaboost-which-rows
    question: After a round that is better than chance, which rows gain weight?
    answer: Those that its stump got wrong
    wrong:
      - Those that its stump got right
      - Those of the smaller class
      - Those that lie nearest to the threshold
    reason: Their weights are multiplied by exp(α), so that the next stump attends to them.

  - id: adaboost-chance
    question: A classifier's weighted error is one half. What does its round do?
    answer: It changes nothing
    wrong:
      - It doubles the weights of the wrong rows
      - It makes the weights equal again
      - It turns the vote round
    reason: Its α is ½·ln 1 = 0. So it has no say, and every weight is multiplied by 1.

  - id: adaboost-noise
    question: Why does a row with the wrong label harm AdaBoost?
    answer: Its weight keeps growing, until later stumps are fitted to it
    wrong:
      - Its weight falls to zero, so it is lost
      - It makes the weights add up to more than 1
      - It gives the first stump a negative say
    reason: Sound stumps keep getting it wrong, and each time its weight rises.

  - id: adaboost-bagging
    question: How does boosting differ from bagging?
    answer: Each classifier depends on those before it
    wrong:
      - Each classifier has an equal vote
      - The classifiers can be trained at the same time
      - It keeps the best classifier and drops the rest
    reason: >-
      Bagging trains each on its own random sample. Boosting sets each round's weights from the last
      round's mistakes.
