title: Neural networks and backpropagation
summary: Pass values forward, and errors back
example: neural-network-backpropagation

before:
  - heading: The idea
    body:
      - >-
        A unit takes a weighted sum of its inputs, and puts it through a curve called the
        activation. One unit can only split its inputs with a straight line. So units are set in
        layers, and each layer works on the outputs of the one before.
      - show: neural-network-xor
        with: picture
        number: 1
        as: With two hidden units it computes XOR, which no line can.
      - >-
        To train a network, compare its outputs with the targets. Backpropagation works out each
        unit's share of the error, from the last layer back. Then every weight takes a small step in
        the direction that lowers the loss.
    terms:
      hidden layer, hidden unit: >-
        A layer between the inputs and the outputs. The data gives no targets for its units.
      multilayer perceptron, feed-forward network: >-
        A network in which each layer takes its inputs from the layer before, and from no other.

  - heading: The forward pass
    body:
      - name: Forward
        rule: [net, outputs]
        of: neural-network-backpropagation
        where:
          x: an input of the unit, which may be an output of the layer before
          w, b: the weight on that input, and the unit's bias
          o: the unit's output. This activation is the sigmoid
      - >-
        The sigmoid is steepest where $net = 0$. Far from there it is nearly flat, so the unit
        learns slowly.
      - name: Loss
        rule: loss
        of: neural-network-backpropagation
        where:
          E: the loss, with a term for each output unit
          t: that unit's target
    terms:
      activation function, sigmoid: >-
        The activation turns a unit's net input into its output. The sigmoid gives a value between 0
        and 1.
      forward pass, net input: >-
        The forward pass finds each unit's output, layer by layer. Its net input is the weighted sum
        of its inputs, plus its bias.

  - heading: The backward pass
    body:
      - "A unit's error term is the slope of its activation times its error. For an output unit:"
      - name: Output unit
        rule: deltas
        of: neural-network-backpropagation
        where:
          δ: how fast the loss falls as the unit's net input rises
          o·(1 − o): the slope of the sigmoid
      - "A hidden unit has no target, so its error comes back from the units that it feeds:"
      - name: Hidden unit
        rule: backward 1/deltas
        of: neural-network-backpropagation
        where:
          δ_{next}: the error term of one of those units
          w: the weight from this unit to that one, before any update
      - "From $δ$ comes the gradient: how fast the loss rises with each weight."
      - name: Gradient
        rule: gradients
        of: neural-network-gradients
      - "When every $δ$ is known, move the weights and biases against their gradients:"
      - name: Update
        rule: [weights, biases]
        of: neural-network-backpropagation
        where:
          η: the learning rate
          δ, x: the error term of the unit, and the input that the weight is on
    terms:
      error term, delta: >-
        A unit's $δ$: how fast the loss falls as its net input rises. Some books give it the other
        sign, and subtract the change.
      vanishing gradient: >-
        Each layer multiplies $δ$ by a slope. Where the slopes are small, the first layers of a deep
        network hardly learn.

after:
  - heading: Many updates
    body:
      - >-
        One update helps only a little. An epoch goes through every row once, and training takes
        many. Too small a rate is slow, and too large a one overshoots.
      - picture: neural-network-backpropagation
        set: [epochs=9]
        as: The example's loss falls quickly at first, and then more slowly.
      - Momentum adds a share of the last change, which gathers speed on a steady slope.
      - name: Momentum
        rule: weights
        of: neural-network-momentum
        where:
          α: the momentum, from 0 to 1
          Δw: the last change of this weight, which is 0 at first
    terms:
      momentum: A share of each weight's last change that is added to its next.

  - heading: Other activations
    body:
      - "ReLU has a slope of 1 wherever it is on, so $δ$ does not fade through many layers:"
      - name: ReLU
        rule: outputs
        of: neural-network-softmax
      - >-
        Softmax makes the last layer's outputs add up to 1, as the probabilities of classes. Its
        loss is the cross-entropy, and together they give a simple error term:
      - name: Softmax
        rule: [forward 2/outputs, loss, deltas]
        of: neural-network-softmax
      - >-
        A sigmoid output can have the cross-entropy too. Its slope then cancels, so an output that
        is sure and wrong still learns quickly:
      - name: Cross-entropy
        rule: [loss, deltas]
        of: neural-network-gradients
    terms:
      ReLU, rectified linear unit: The activation that keeps a positive net input, and else gives 0.
      softmax, cross-entropy: >-
        Softmax turns net inputs into probabilities. The cross-entropy is minus the logarithm of the
        probability that the right class gets.

mistakes:
  - Leaving the bias out of a net input, or not updating it.
  - Passing $δ$ back through weights that are already updated.
  - Leaving the slope of the activation out of $δ$.
  - Multiplying by the unit's own output in an update. Use the input that the weight is on.
  - Mixing the signs. With $t − o$ in $δ$ the change is added, and with $o − t$ it is subtracted.
strengths:
  - With enough hidden units it can fit almost any function, and it finds its own features.
weaknesses:
  - It needs much data and time, can overfit, and may settle in a local minimum.
  - Its weights are hard to explain.
uses:
  - Recognising images and speech, translating, and forecasting.
next:
  tutor practice neural-network: work a fresh problem
  tutor solve neural-network-softmax: see ReLU and softmax worked
  tutor solve neural-network-gradients: see the gradients worked
  tutor solve neural-network-momentum: see momentum worked
  tutor solve neural-network-parameters: count a network's weights
