questions:
  - id: written/version-space-explain
    form: explain
    question: Explain the version space and candidate elimination, with an example.
    points:
      - >-
        The version space is the set of all hypotheses that are consistent with the training
        rows. [1]
      - 'It lies between its most specific members $S$ and its most general members $G$. [1]'
      - 'At the start, $S$ covers nothing and $G$ covers everything. [1]'
      - >-
        A positive row generalises $S$ just enough to cover it, and removes the members of $G$ that
        reject it. [1]
      - >-
        A negative row removes the members of $S$ that cover it. It specialises $G$ just enough to
        reject it, while $G$ stays at least as general as $S$. [1]
    example: candidate-elimination-enjoy-sport

  - id: written/version-space-find-s
    form: explain
    question: Explain Find-S, with an example.
    points:
      - It finds the most specific hypothesis that covers all the positive rows. [1]
      - It starts with ∅ for every attribute, which covers nothing. [1]
      - The first positive row gives the hypothesis that row's values. [1]
      - >-
        After that, each value that a positive row does not share becomes "?", which allows any
        value. [1]
      - Negative rows are ignored. [1]
    example: find-s-enjoy-sport

  - id: written/version-space-concept
    form: explain
    question: >-
      Explain concept learning as a search, and the general-to-specific ordering, with an example.
    points:
      - Concept learning finds a yes-or-no function from its positive and negative examples. [1]
      - >-
        A hypothesis is a conjunction, with a value, "?" (any value) or ∅ (no value) for each
        attribute. [1]
      - Learning is a search among the hypotheses for one that fits the training rows. [1]
      - >-
        One hypothesis is more general than another if it covers all that the other does, and
        more. [1]
      - A search can move along this ordering, so it need not list every hypothesis. [1]
    example: find-s-enjoy-sport

  - id: written/version-space-classify
    form: explain
    question: Explain how a partly learnt concept can classify new rows, with an example.
    points:
      - >-
        Assume that the target concept is in the hypothesis space, and that no training row is
        wrong. [1]
      - >-
        A row that every member of $S$ covers is positive, since the whole version space covers
        it. [1]
      - >-
        A row that no member of $G$ covers is negative, since the whole version space rejects
        it. [1]
      - >-
        On any other row the hypotheses disagree, so they can vote, but the class is not
        certain. [1]
      - The best row to ask about next is one that half of the hypotheses cover. [1]
    example: candidate-elimination-enjoy-sport

  - id: written/version-space-empty
    form: explain
    question: Explain when a version space becomes empty, with an example.
    points:
      - It is empty when no hypothesis in the hypothesis space is consistent with all the rows. [1]
      - 'One cause is noise: a row with a wrong label removes the true concept for good. [1]'
      - Another is a concept that the hypotheses cannot express, such as one that needs "or". [1]
      - More rows cannot correct it, since a row can only remove hypotheses. [1]
    example: candidate-elimination-empty

  - id: written/version-space-algorithm
    form: algorithm
    question: Write the candidate elimination algorithm.
    algorithm: candidate-elimination-enjoy-sport
    points:
      - >-
        Generalise and specialise as little as possible. Keep a new member of $G$ only if it is at
        least as general as $S$. [1]
      - 'Drop any member of $G$ that is less general than another. [1]'
      - >-
        Do this for each row in turn. If $S$ or $G$ becomes empty, no hypothesis fits the rows. [1]

  - id: written/version-space-well-posed
    form: define
    question: >-
      Define a well-posed learning problem. Give its parts for a program that learns to play
      checkers.
    points:
      - >-
        A program learns if its performance at a task $T$, measured by $P$, improves with experience
        $E$. [2]
      - 'The task $T$ is playing checkers. [1]'
      - 'The performance measure $P$ is the share of games that it wins. [1]'
      - 'The experience $E$ is playing practice games, such as against itself. [1]'

  - id: written/version-space-design
    form: define
    question: List the steps in designing a learning system, such as one that plays checkers.
    points:
      - Choose the training experience, such as games against itself. [1]
      - Choose the target function, such as a score for each board. [1]
      - Choose how to represent that function, such as a weighted sum of the board's features. [1]
      - >-
        Choose the learning algorithm, such as the least mean squares (LMS) rule for the
        weights. [1]
      - >-
        Join these in a final design, with a performance system that plays, a critic that makes
        training examples, a generaliser that learns, and an experiment generator that sets new
        games. [1]

  - id: written/version-space-inductive-bias
    form: define
    question: What is inductive bias, and why does a learner need one?
    points:
      - It is what a learner assumes, beyond its training rows, in order to classify new rows. [1]
      - Candidate elimination assumes that the target concept is in its hypothesis space. [1]
      - >-
        If every possible concept is allowed, exactly half of the version space covers each unseen
        row. [1]
      - So a learner with no bias can only remember its rows, and cannot generalise. [1]

  - id: written/version-space-kinds
    form: compare
    question: Compare supervised, unsupervised and reinforcement learning, and give a use of each.
    points:
      - >-
        Supervised learning learns to predict an output, from rows that come with the right
        output. [1]
      - One use is classification, such as filtering spam. Another is regression. [0.5]
      - Unsupervised learning finds structure in rows that have no labels. [1]
      - One use is clustering, such as grouping customers. [0.5]
      - >-
        Reinforcement learning learns how to act from rewards, and is never told the right
        action. [1]
      - One use is playing a game, or controlling a robot. [0.5]

  - id: written/version-space-find-s-compare
    form: compare
    question: Compare Find-S and candidate elimination.
    points:
      - Find-S gives one hypothesis. Candidate elimination describes all the consistent ones. [1]
      - Find-S ignores negative rows. Candidate elimination uses both kinds. [1]
      - >-
        Find-S cannot tell if its answer is the only one. Candidate elimination can: $S$ and $G$ are
        then equal. [1]
      - >-
        Find-S does not notice that no hypothesis fits. In candidate elimination, the version space
        becomes empty. [1]
      - 'Find-S is cheaper, since $G$ can grow exponentially. [1]'
