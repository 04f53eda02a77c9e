topic: perceptron
questions:
  - id: perceptron-net-input
    question: >-
      A perceptron has the weights (2, −1) and the bias −3. What is its net input for (4, 1)?
    answer: 4
    wrong: [6, 7, 10]
    reason: net = 2·4 − 1·1 − 3 = 4.

  - id: perceptron-update
    question: >-
      A weight is 0.6 and its input is 2. The perceptron gives 1, but the target is 0. With η = 0.1,
      what is the new weight?
    answer: 0.4
    wrong: [-1.4, 0.5, 0.8]
    reason: The change is η(t − o)x = 0.1·(0 − 1)·2 = −0.2.

  - id: perceptron-delta-update
    question: >-
      An Adaline has one weight, 0.2, and no bias. The input is 2, the target is 1 and η = 0.5. What
      is the weight after one step of the delta rule?
    answer: 0.8
    wrong: [-0.4, 0.2, 0.5]
    reason: The net input is 0.4, so the change is η(t − net)x = 0.5·0.6·2 = 0.6.

  - id: perceptron-threshold-as-bias
    question: >-
      A unit fires when x1 + x2 ≥ 1.5. Which bias gives the same outputs with a threshold of 0?
    answer: -1.5
    wrong: [-3, 0, 1.5]
    reason: Move the threshold to the left side, and x1 + x2 − 1.5 ≥ 0.

  - id: perceptron-cannot-learn
    question: Which function of two bits can no single perceptron compute?
    answer: XOR
    wrong: [NAND, OR, NOR]
    reason: Its true rows lie at opposite corners of the square, so no line sets them apart.

  - id: perceptron-converged
    question: When has perceptron training converged?
    answer: After an epoch with no update
    wrong:
      - After the first row with a right output
      - When an epoch ends on the weights that it began with
      - When the bias is 0
    reason: >-
      Only then has every row been right with the same weights. Updates within an epoch can cancel,
      as they do on XOR.

  - id: perceptron-not-separable
    question: The perceptron rule is run on two classes that overlap. What happens?
    answer: It keeps making updates in every epoch
    wrong:
      - It stops at the fewest mistakes
      - It stops at the widest margin
      - Its boundary bends
    reason: Every line gets some row wrong, and each wrong row makes an update.

  - id: perceptron-delta-difference
    question: What does the delta rule compare with the target?
    answer: The net input
    wrong:
      - The output after the threshold
      - The sum of the weights
      - The last row's output
    reason: >-
      Its error is t − net. That changes smoothly with the weights, so it has a gradient to follow.

  - id: perceptron-zero-input
    question: A row is misclassified, and one of its inputs is 0. What happens to that input's weight?
    answer: It stays as it was
    wrong:
      - It is set to 0
      - It changes by η, as the bias does
      - It changes its sign
    reason: The change is η(t − o)x, and x is 0. That weight had no part in the mistake.
