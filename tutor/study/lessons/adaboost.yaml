title: AdaBoost
summary: Make weak classifiers correct each other's mistakes
example: adaboost-ten-points

before:
  - heading: The idea
    body:
      - >-
        A stump is a decision tree with one test. Alone it is weak, but a vote of several can be
        strong, if each is good where the others fail.
      - >-
        AdaBoost sees to that with a weight on each row. After each round the rows that were wrong
        weigh more, so the next stump must attend to them. In the end all the stumps vote, and the
        better ones have more say.
    terms:
      boosting: Training classifiers one after another, each on what those before it got wrong.
      decision stump, stump: A decision tree with one test.
      weak classifier, weak learner: A classifier that need only do a little better than chance.

  - heading: The formulas
    body:
      - name: A round
        rule: [error, alpha, unnormalised, Z, weights, scores]
        of: adaboost-ten-points
        where:
          w, w′: a row's weight before the round, and after it
          ε: the round's weighted error
          α: its say in the vote
          u, Z: a new weight before it is normalised, and the sum of those
          h(x): its vote on the query, +1 or −1
          f(x): the sum over the rounds. Its sign gives the class
      - >-
        To check your new weights, add up those of the wrong rows. They always come to one half, so
        the same stump would be no better than chance in the next round.
    terms:
      amount of say: The weight $α$ that one round's classifier has in the final vote.

after:
  - heading: What each round adds
    body:
      - >-
        One stump cuts the line once. A vote of three can cut it three times, which these rows need.
      - {picture: adaboost-ten-points, set: [rounds=1], as: After one round}
      - {picture: adaboost-ten-points, as: After three rounds}

  - heading: Worse than chance
    body:
      - >-
        An error of one half gives $α = 0$, and no say. Above that $α$ is negative, so the vote
        counts the other way. With no error at all $α$ is infinite, and boosting stops.
      - show: adaboost-given-mistakes
        set: ["mistakes=[[1, 2, 4]]"]
        as: A classifier that gets three rows of five wrong

mistakes:
  - Counting the wrong rows. After the first round, add up their weights.
  - Leaving the half out of $α$, or using a logarithm other than $ln$.
  - Lowering the weights of the wrong rows. They are the ones that rise.
  - Not dividing by $Z$, so that the weights no longer add up to 1.
  - Counting the stumps' votes alike. Each is multiplied by its $α$.
strengths:
  - It builds an intricate boundary from simple parts, and has little to tune but the rounds.
weaknesses:
  - A row with the wrong class gains weight round after round, so noise misleads it.
  - Each round needs the last one's weights, so the rounds cannot run side by side.
uses:
  - Finding faces in pictures, and classifying rows of a table where one tree is not enough.
next:
  tutor practice adaboost: work a fresh problem
  tutor solve adaboost-ten-points --exact: see the weights as fractions
  tutor explain decision-tree: grow a tree of many tests
