title: Concept learning
summary: Find-S, and every hypothesis that fits the rows
example: candidate-elimination-enjoy-sport

before:
  - heading: The idea
    body:
      - >-
        Each row is a positive or a negative example of some concept, such as a good day for a
        sport. We look for a rule that says yes to every positive row, and no to every negative one.
      - >-
        The rule, or hypothesis, is a conjunction: it has one demand for each attribute, and covers
        a row that meets them all.
      - table:
          - [Demand, Is met by]
          - ["A value, such as Sunny", That value alone]
          - ["?", Any value]
          - [∅, "No value, so the hypothesis covers nothing"]
      - >-
        One hypothesis is more general than another if it covers all that the other does, and more.
        So ⟨Sunny, ?⟩ is more general than ⟨Sunny, Warm⟩. But of ⟨Sunny, ?⟩ and ⟨?, Warm⟩, neither
        is more general.
    terms:
      hypothesis: A rule that says yes or no to each row. Here it is a conjunction of values.
      consistent hypothesis: One that covers every positive row, and no negative row.
      general-to-specific ordering, more general: >-
        A hypothesis is more general than another if it covers all that the other does, and more.

  - heading: Find-S
    method: find-s
    body:
      - >-
        Find-S keeps one hypothesis, which starts by covering nothing: ∅ everywhere. The first
        positive row gives it that row's values. After that, a value that a positive row does not
        share becomes ?, which allows any value. Negative rows are ignored.
      - {show: find-s-enjoy-sport, as: On the days of the example below}
    terms:
      maximally specific hypothesis: >-
        The hypothesis that covers the positive rows, and as little else as it can.
    mistakes:
      - Changing the hypothesis for a negative row.
      - Taking the new row's value where the two differ. Put ? there.
      - Turning a ? back into a value when two later rows agree.

  - heading: What Find-S cannot see
    body:
      - >-
        Find-S gives the most specific hypothesis that covers the positive rows. It cannot tell
        whether others fit as well. Nor does it notice when its own covers a negative row, so check:
      - {show: find-s-too-general, as: On a table that no conjunction fits}

  - heading: Two boundaries
    body:
      - >-
        Candidate elimination keeps every consistent hypothesis. That set is the version space. It
        need not be listed on the way, since two boundaries describe it: $S$ holds its most specific
        member, and $G$ its most general ones.
      - table:
          - [The row is, S, G]
          - [Positive, Is generalised to cover it, Loses the members that reject it]
          - [Negative, Is lost if it covers it, Is specialised to reject it]
      - >-
        To specialise a member of $G$, turn one ? into a value that the negative row does not have.
        Keep the result only if it still covers $S$, and no other member of $G$ is more general.
    terms:
      specific boundary: The set $S$ of the most specific hypotheses that fit the rows.
      general boundary: The set $G$ of the most general hypotheses that fit the rows.

after:
  - heading: When S and G meet
    body:
      - >-
        Each row can only remove hypotheses. When $S$ and $G$ are the same, one is left and the
        concept is learnt. The order of the rows changes the work, but not the result.
      - {show: candidate-elimination-negative-first, as: On five parcels}
      - >-
        Until then, the best row to ask about is one that half of the version space covers. Whatever
        its class, half of the hypotheses go.

  - heading: When nothing is left
    body:
      - >-
        One wrong label removes the true concept for good. And a concept such as "hot tea or iced
        coffee" is not a conjunction, so it was never there. With enough rows, both end alike:
      - {show: candidate-elimination-empty, as: On a customer's drinks}
      - >-
        Why not allow every possible concept? Then exactly half of the version space would cover
        each unseen row, and nothing could be predicted. To generalise, a learner must assume
        something. Here it assumes that the concept is a conjunction.
    terms:
      inductive bias: What a learner assumes, beyond its rows, in order to classify new ones.

  - heading: Counting hypotheses
    body:
      - name: Counting
        formula: ["instances = Π k_j", "ways to write one = Π (k_j + 2)", "different ones = 1 + Π (k_j + 1)"]
        where:
          k_j: the number of values of attribute $j$
          Π: the product over the attributes
      - >-
        The 2 is for ? and ∅. All the hypotheses that have a ∅ cover nothing, so they count as one.
        Books call these two counts the syntactically and the semantically distinct hypotheses.

mistakes:
  - Leaving $G$ alone on a positive row. Its members that reject the row must go.
  - Specialising with the negative row's own values, which still cover it.
  - Keeping a specialisation that has a value where $S$ has another, or has ?.
  - Keeping a member of $G$ that is less general than another member.
  - Giving only $S$ and $G$ as the version space, without the hypotheses between them.
strengths:
  - It sees each row once, and shows exactly what is still unknown.
weaknesses:
  - One wrong row spoils it, and a conjunction cannot say "or".
  - $G$ can grow exponentially with the number of negative rows.
uses:
  - Choosing the next experiment, and learning simple rules from a few exact examples.
next:
  tutor practice candidate-elimination: work a fresh problem
  tutor practice find-s: work a shorter one
  tutor solve candidate-elimination-negative-first: see G grow before any positive row
