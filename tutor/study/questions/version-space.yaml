topic: version-space
questions:
  - id: find-s-negative
    question: What does Find-S do with a negative row?
    answer: It leaves the hypothesis as it is
    wrong:
      - It specialises the hypothesis
      - It puts ∅ where the values agree
      - It puts ? wherever the two values differ
    reason: Only positive rows change the hypothesis. If a conjunction fits, it rejects the rest.

  - id: find-s-start
    question: Which hypothesis does Find-S hold before it sees a row?
    answer: The one that covers no row
    wrong:
      - The one that covers every row
      - The one with the commonest values
      - A random one
    reason: It starts at the most specific hypothesis, with ∅ everywhere, and then generalises.

  - id: find-s-update
    question: >-
      Find-S holds <Red, ?, Round>, and the next row is (Blue, Big, Round), positive. What does it
      hold then?
    answer: <?, ?, Round>
    wrong: ["<?, Big, Round>", "<Blue, ?, Round>", "<Red, ?, Round>"]
    reason: Red and Blue differ, so that becomes ?. A ? never turns back into a value.

  - id: find-s-count
    question: >-
      The positive rows are (a, p, s, u, x), (a, q, s, u, x) and (a, p, s, v, x). The negative row
      is (b, p, t, u, x). How many ? does the result of Find-S have?
    answer: 2
    wrong: [1, 3, 4]
    reason: The positive rows differ in the second and fourth places. The negative row is ignored.

  - id: find-s-order
    question: The rows are shuffled, and Find-S is run again. What happens to its result?
    answer: Order never changes it
    wrong:
      - It may be more general
      - It is the same only if the first row is positive
      - It takes its values from the new first row
    reason: A value is kept exactly when all the positive rows share it, in whatever order.

  - id: find-s-weakness
    question: What is a weakness of Find-S?
    answer: It cannot tell whether other hypotheses fit the rows too
    wrong:
      - Its hypothesis can miss a positive row
      - It must store the rows
      - It needs as many negative rows as positive rows
    reason: It keeps one hypothesis. Candidate elimination keeps every one that fits.

  - id: find-s-and-s
    question: A conjunction fits the rows. Where is the result of Find-S in the version space?
    answer: It makes up the specific boundary
    wrong:
      - It is the first member of G
      - It is halfway between S and G
      - It lies outside, below S
    reason: Both are the most specific hypothesis that covers the positive rows.

  - id: find-s-instances
    question: Three attributes have 3, 2 and 2 values. How many different rows are possible?
    answer: 12
    wrong: [36, 37, 80]
    reason: A row has one value of each, with no ? or ∅, so there are 3·2·2 = 12.

  - id: version-space-semantic
    question: >-
      Two attributes have 3 and 2 values. How many semantically distinct conjunctive hypotheses are
      there?
    answer: 13
    wrong: [6, 12, 20]
    reason: With ? there are 4·3 = 12. All those with a ∅ cover nothing, and count as one more.

  - id: version-space-syntactic
    question: >-
      Three attributes have 2 values each. With ? and ∅, how many syntactically distinct hypotheses
      are there?
    answer: 64
    wrong: [8, 27, 28]
    reason: Each place holds one of 2 values, or ?, or ∅. That gives 4·4·4 = 64.

  - id: version-space-size
    question: >-
      S is {<Red, Big, Round>} and G is {<Red, ?, ?>}. How many hypotheses does the version space
      hold?
    answer: 4
    wrong: [2, 3, 8]
    reason: Red is needed. Big and Round are each kept or not, which gives 2·2 = 4.

  - id: version-space-specialise
    question: >-
      S is {<Red, ?, Round, Soft>} and G is {<?, ?, ?, ?>}. Each attribute has two values. The row
      (Blue, Big, Square, Soft) is negative. How many members does G have then?
    answer: 2
    wrong: [1, 3, 4]
    reason: S and the row differ in Red and in Round. The other two specialisations do not cover S.

  - id: version-space-votes
    question: >-
      S is {<Red, Big, Round>} and G is {<?, ?, ?>}. How many hypotheses of the version space cover
      (Red, Small, Square)?
    answer: 2
    wrong: [4, 6, 8]
    reason: Big and Round must both be ?. That leaves <Red, ?, ?> and <?, ?, ?>.

  - id: version-space-rows-needed
    question: >-
      A version space holds 16 hypotheses. Each row that you ask about is covered by half of those
      that are left. How many rows leave just one?
    answer: 4
    wrong: [1, 2, 3]
    reason: Each answer halves it, from 16 to 8, 4, 2 and 1.

  - id: version-space-meaning
    question: What is the version space?
    answer: The hypotheses that fit the positive and negative rows
    wrong:
      - The hypotheses that can be written
      - The rows that S covers
      - The hypotheses that cover the positive rows
    reason: A member must cover each positive row, and reject each negative one.

  - id: version-space-positive
    question: A member of G does not cover a new positive row. What happens to it?
    answer: G simply loses that member
    wrong:
      - It is generalised until it covers the row
      - It is specialised
      - It stays, since only S changes
    reason: Anything more general would cover an earlier negative row, so it cannot be kept.

  - id: version-space-empty
    question: S and G have become empty. What does that show?
    answer: No conjunction fits this data
    wrong:
      - The concept has been learnt
      - The rows came in a bad order
      - More rows are needed
    reason: A row is wrong, or the concept is not a conjunction. More rows cannot bring one back.

  - id: version-space-certain
    question: When does the whole version space say yes to a new row?
    answer: When the member of S covers it
    wrong:
      - When some member of G covers it
      - When all the members of G cover it
      - When it is not a negative row
    reason: Each hypothesis is at least as general as S, so it covers whatever S covers.

  - id: version-space-bias
    question: What is the inductive bias of candidate elimination?
    answer: Some hypothesis matches what we want to learn
    wrong:
      - The shortest hypothesis is the best
      - Rows that are near each other have the same class
      - The attributes are independent
    reason: If that holds and the rows are right, a vote on which all agree must be correct.
