topic: bayes-network
questions:
  - id: bayes-network-joint
    question: In the network A → B, P(A) = 0.3 and P(B | A) = 0.8. What is P(A, ¬B)?
    answer: 0.06
    wrong: [0.14, 0.2, 0.24]
    reason: It is P(A)·P(¬B | A) = 0.3·(1 − 0.8) = 0.06.

  - id: bayes-network-marginal
    question: In A → B, P(A) = 0.2, P(B | A) = 0.9 and P(B | ¬A) = 0.4. What is P(B)?
    answer: 0.5
    wrong: [0.18, 0.32, 0.65]
    reason: Add over both values of A. 0.2·0.9 + 0.8·0.4 = 0.5.

  - id: bayes-network-numbers
    question: >-
      A and B are the parents of C, and C is the parent of D. Each is true or false. How many
      numbers do the tables need, if no row gives its remainder?
    answer: 8
    wrong: [4, 15, 16]
    reason: A and B need 1 each, C needs 4 and D needs 2. The whole joint table would need 15.

  - id: bayes-network-backwards
    question: In A → B, P(A) = 0.5, P(B | A) = 0.6 and P(B | ¬A) = 0.2. What is P(A | B)?
    answer: 0.75
    wrong: [0.3, 0.4, 0.6]
    reason: P(A, B) = 0.3 and P(¬A, B) = 0.1, so it is 0.3/(0.3 + 0.1) = 0.75.

  - id: bayes-network-explaining-away
    question: >-
      A burglary or an earthquake can set off an alarm. It rings, and then you hear of an
      earthquake. What does that news do to the probability of a burglary?
    answer: It falls
    wrong:
      - It rises further
      - It stays the same
      - It becomes zero
    reason: The earthquake explains the alarm, so the alarm is weaker evidence for a burglary.

  - id: bayes-network-chain
    question: In the chain A → B → C, what is sure to hold?
    answer: A is independent of C given B
    wrong:
      - A is independent of C
      - A is independent of B given C
      - B is independent of C given A
    reason: A affects C only through B. Once B is known, A tells nothing more about C.

  - id: bayes-network-hidden
    question: >-
      A parent of the query's variable is neither asked about nor given. What do you do with it?
    answer: Add up a term for each of its values
    wrong:
      - Give it its likeliest value
      - Leave out its factor
      - Multiply the terms for its different values
    reason: Its values are separate ways for the same event to happen, so their probabilities add.

  - id: bayes-network-naive
    question: Which network is naive Bayes?
    answer: The class is the parent of each attribute
    wrong:
      - Each attribute is a parent of the class
      - The attributes form a chain
      - There are no arrows
    reason: With the class as their only parent, the attributes are independent given the class.
