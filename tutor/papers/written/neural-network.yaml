questions:
  - id: written/neural-network-explain
    form: explain
    question: Explain backpropagation in a network of sigmoid units, with an example.
    points:
      - >-
        It is gradient descent on a loss, such as $E = \frac{1}{2} \sum (t - o)^2$ for targets $t$
        and outputs $o$. [1]
      - The forward pass finds each unit's output, layer by layer. [1]
      - >-
        An output unit's error term is $\delta = o(1 - o)(t - o)$. [1]
      - >-
        A hidden unit's is $\delta = o(1 - o) \sum w \delta_{\text{next}}$, over the units that it
        feeds. [1]
      - >-
        Each weight then changes by $\eta \delta x$, where $\eta$ is the learning rate and $x$ is
        the input that the weight multiplies. [1]
    example: neural-network-backpropagation

  - id: written/neural-network-layers
    form: explain
    question: Explain the multilayer perceptron, with an example that one unit cannot compute.
    points:
      - >-
        It has inputs, one or more hidden layers and an output layer, and each layer feeds the
        next. [1]
      - >-
        Each unit puts the weighted sum of its inputs, plus a bias, through an activation
        function. [1]
      - >-
        The hidden units make new features, so the network can separate classes that no line can,
        such as XOR's. [1]
      - >-
        The hidden units' activation must not be linear, or the layers together can do no more than
        one layer. [1]
    example: neural-network-xor

  - id: written/neural-network-momentum
    form: explain
    question: Explain momentum in the training of a network, with an example.
    points:
      - >-
        A share of a weight's last change $\Delta w$ is added to its next, which becomes
        $\eta \delta x + \alpha \Delta w$. [1]
      - 'The momentum $\alpha$ is at least 0 and below 1, and 0 gives plain gradient descent. [1]'
      - Where the gradient keeps its direction the steps grow, so training is faster. [1]
      - It can carry the weights across a flat region, or out of a shallow local minimum. [1]
    example: neural-network-momentum

  - id: written/neural-network-softmax
    form: explain
    question: >-
      Explain how softmax and the cross-entropy let a network learn classes, with an example.
    points:
      - The network has one output unit for each class. [1]
      - >-
        Softmax gives $o = \frac{\exp(\text{net})}{\sum \exp(\text{net})}$, so the outputs are
        positive and add up to 1. [1]
      - The cross-entropy is minus the logarithm of the probability that the right class gets. [1]
      - >-
        Together they give the error term $\delta = t - o$, where $t$ is 1 for the right class and 0
        for the others. [1]
    example: neural-network-softmax

  - id: written/neural-network-parameters
    form: explain
    question: Explain how to count the parameters of a fully connected network, with an example.
    points:
      - Each unit has one weight for each unit or input in the layer before, and one bias. [1]
      - 'So a layer of $m$ units with $n$ inputs has $m(n + 1)$ parameters. [1]'
      - >-
        The total is the sum over the hidden and output layers, since the inputs have no
        parameters. [1]
    example: neural-network-parameters

  - id: written/neural-network-algorithm
    form: algorithm
    question: Write the backpropagation algorithm.
    algorithm: neural-network-backpropagation
    points:
      - >-
        Before line 1, set the weights to small random numbers, and choose a learning rate
        $\eta$. [1]
      - >-
        With sigmoid units and the squared error, an output unit has $\delta = o(1 - o)(t - o)$, for
        its output $o$ and target $t$. [1]
      - >-
        A hidden unit has $\delta = o(1 - o) \sum w \delta_{\text{next}}$, over the units that it
        feeds. [1]
      - >-
        A weight on the input $x$ becomes $w + \eta \delta x$, and a bias becomes
        $b + \eta \delta$. [1]
      - >-
        Do lines 1 to 4 for each training row. Repeat until the loss is small enough, or the epochs
        run out. [1]

  - id: written/neural-network-derive
    form: derive
    question: >-
      Derive the backpropagation rule for the output and hidden weights of a network of sigmoid
      units.
    points:
      - >-
        Take $E = \frac{1}{2} \sum (t - o)^2$, and change each weight by
        $\Delta w = -\eta \cdot \partial E/\partial w$. [1]
      - >-
        For a unit with net input $z$, let $\delta = -\partial E/\partial z$. Since
        $\partial z/\partial w = x$, the chain rule gives $\Delta w = \eta \delta x$. [1]
      - 'The slope of the sigmoid is $\partial o/\partial z = o(1 - o)$. [1]'
      - 'For an output unit $\partial E/\partial o = -(t - o)$, so $\delta = o(1 - o)(t - o)$. [1]'
      - >-
        A hidden unit affects $E$ only through the units that it feeds, so
        $\partial E/\partial o = -\sum w \delta_{\text{next}}$. [1]
      - 'So for a hidden unit, $\delta = o(1 - o) \sum w \delta_{\text{next}}$. [1]'

  - id: written/neural-network-activations
    form: compare
    question: Compare the sigmoid, tanh and ReLU activations. How do you choose one?
    points:
      - >-
        The sigmoid, $\frac{1}{1 + \exp(-z)}$, gives a value between 0 and 1, and tanh one between
        −1 and 1. [1]
      - 'ReLU, $\max(0, z)$, keeps a positive net input $z$, and otherwise gives 0. [1]'
      - >-
        The sigmoid and tanh are nearly flat far from 0, so the gradient can vanish over many
        layers. [1]
      - ReLU has a slope of 1 where it is on, so it is the usual choice for hidden layers. [1]
      - >-
        For the output, use a sigmoid for two classes, softmax for more, and a linear unit for a
        number. [1]

  - id: written/neural-network-overfitting
    form: define
    question: List the ways to stop a neural network from overfitting.
    points:
      - Early stopping ends the training when the error on a validation set starts to rise. [1]
      - Weight decay adds a penalty on large weights to the loss. [1]
      - Dropout turns off a random share of the units at each step of training. [1]
      - A smaller network has fewer weights with which to fit the noise. [1]
      - >-
        More training rows, real or made by altering the existing ones, make the noise harder to
        fit. [1]

  - id: written/neural-network-rate
    form: define
    question: What is the learning rate of a network, and how do you choose it?
    points:
      - 'It is the number $\eta$ that multiplies the gradient in each update. [1]'
      - With too small a rate, the loss falls very slowly. [1]
      - With too large a rate, the steps overshoot, so the loss swings or grows. [1]
      - >-
        Try rates of very different sizes, and keep the one with the least loss on a validation
        set. [1]

  - id: written/neural-network-strengths
    form: strengths
    question: Give the advantages and disadvantages of neural networks.
    points:
      - >-
        With enough hidden units, a network can come close to any continuous function on a closed,
        bounded range. [1]
      - It learns its own features, even from raw images or sound. [1]
      - It needs much data and training time. [1]
      - It has many weights, so it can overfit. [1]
      - Gradient descent may settle in a local minimum. [1]
      - Its weights are hard to explain. [1]
