topic: neural-network
questions:
  - id: neural-network-parameters
    question: >-
      A fully connected network has 3 inputs, 4 hidden units and 2 outputs. Each hidden and output
      unit has a bias. How many parameters does it have?
    answer: 26
    wrong: [20, 24, 29]
    reason: The hidden layer has (3 + 1)·4 = 16, and the output layer (4 + 1)·2 = 10.

  - id: neural-network-relu
    question: >-
      A ReLU unit has the weights (2, −3) and the bias 2. What is its output for the input (3, 1)?
    answer: 5
    wrong: [0, 1, 3]
    reason: The net input is 2·3 − 3·1 + 2 = 5. ReLU leaves a positive value as it is.

  - id: neural-network-delta
    question: >-
      A sigmoid output unit gives 0.5, and its target is 1. The loss is ½(t − o)². What is its error
      term δ?
    answer: 0.125
    wrong: [0.25, 0.5, 1]
    reason: δ = o(1 − o)(t − o) = 0.5·0.5·0.5 = 0.125.

  - id: neural-network-update
    question: >-
      A weight is 0.4 and its input is 2. Its unit has δ = 0.1, found from t − o. With η = 0.5, what
      is the new weight?
    answer: 0.5
    wrong: [0.3, 0.6, 0.7]
    reason: The change is ηδx = 0.5·0.1·2 = 0.1, and it is added.

  - id: neural-network-linear-layers
    question: Every unit of a deep network has a linear activation. What can the network compute?
    answer: Only what one linear layer can
    wrong:
      - Any function, given enough units
      - A polynomial whose degree is its depth
      - XOR
    reason: A linear function of a linear function is linear, so the layers collapse into one.

  - id: neural-network-hidden-error
    question: Where does a hidden unit's error come from?
    answer: The weighted δs of the next layer
    wrong:
      - Its own target, less its output
      - The weighted δs of the layer before it
      - An equal share of the loss
    reason: >-
      It has no target. It is blamed through each unit that it feeds, in proportion to the weight
      between them.

  - id: neural-network-step
    question: Why is backpropagation not used with step units?
    answer: A step has no slope to follow
    wrong:
      - Step units cannot compute XOR in any network
      - A step has no bias
      - The loss would be negative
    reason: >-
      The slope is 0 wherever it is defined, so every δ would be 0. The sigmoid is a smooth step.

  - id: neural-network-same-start
    question: All the weights of a network start at the same value. What goes wrong?
    answer: The hidden units of a layer stay copies of each other
    wrong:
      - The loss rises at every update
      - The biases grow without limit
      - The output stays the same for every input
    reason: >-
      They have the same output and the same δ, so they get the same updates. Small random weights
      let them differ.

  - id: neural-network-vanishing
    question: Why do the first layers of a deep sigmoid network learn slowly?
    answer: Each layer multiplies δ by a small slope
    wrong:
      - Their weights are updated less often
      - They are given a lower learning rate than the last layers
      - Their inputs are not scaled
    reason: The sigmoid's slope is at most 1/4, so δ tends to shrink at each layer on the way back.

  - id: neural-network-momentum
    question: What does momentum add to a weight's update?
    answer: A share of its last change
    wrong:
      - A share of its present value
      - A small random amount
      - The mean change of the other weights
    reason: >-
      Changes that keep one direction build up, and those that swing to and fro cancel each other.

  - id: neural-network-gradient
    question: >-
      A sigmoid output is 0.8, its target is 1, and the loss is the cross-entropy. What is the
      gradient of the loss in a weight whose input is 2?
    answer: -0.4
    wrong: [-0.2, -0.064, 0.4]
    reason: The sigmoid's slope cancels, so the gradient is (o − t)·x = (0.8 − 1)·2 = −0.4.
