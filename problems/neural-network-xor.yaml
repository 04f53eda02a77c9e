title: A hidden layer computes XOR
question: >-
  Find the output of this network of step units for each of the four inputs. Which logical function
  does it compute?
method: neural-network
activation: step
input: [[0, 0], [0, 1], [1, 0], [1, 1]]
weights:
  - [[1, 1], [1, 1]]
  - [[1, -2]]
biases:
  - [-0.5, -1.5]
  - [-0.5]
note: It computes XOR. h1 is OR and h2 is AND, and the output fires when h1 does but h2 does not.
