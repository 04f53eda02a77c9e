title: Bayesian networks
summary: Answer questions about many variables from a few small tables
example: bayes-network-wet-grass

before:
  - heading: The idea
    body:
      - >-
        A table of every combination of values doubles with each true-or-false variable. But most
        variables depend directly on only a few others. A network draws an arrow to each variable
        from those few, its parents. The arrows never go in a circle.
      - {picture: bayes-network-burglar-alarm, as: "Two causes of an alarm A, and two people who hear it"}
      - >-
        Each variable has a table with a row for each combination of its parents' values. A row adds
        up to 1, so its last entry need not be given. With $k$ parents, and all of them true or
        false, a true-or-false variable needs $2^k$ numbers.
    terms:
      Bayesian network, belief network: >-
        A graph of variables with no cycle, and a table for each variable given its parents.
      conditional probability table, CPT: >-
        The probability of each value of a variable, for each combination of its parents' values.
  - heading: The formulas
    body:
      - >-
        Given its parents, a variable is independent of all but its descendants. So the probability
        of a value for every variable is a product, with one entry from each table.
      - name: Inference
        formula:
          - P(x_1, …, x_n) = ΠP(x_i | parents)
          - P(q, e) = ΣP(q, e, h)
          - P(q | e) = {P(q, e)}/{P(e)}
        where:
          q: the values that the query asks about
          e: the evidence, or the values that are given
          h: the values of the other, hidden variables. The sum is over all of them
          P(e): the sum of $P(q, e)$ over every value of the query's variables
      - >-
        Leave out a variable that is not in the query or the evidence, if no arrows lead from it to
        them. Its entries add up to 1, so it changes nothing.
    terms:
      inference by enumeration, marginalisation: >-
        Adding up the joint probability over every value of the variables that are not given.

after:
  - heading: Explaining away
    body:
      - >-
        Rain and the sprinkler are independent, until the grass is seen to be wet. Then they
        compete. If the sprinkler was on, that explains the grass, and rain is less probable again.
      - show: bayes-network-wet-grass
        set: ["query=P(R), P(R | S), P(R | W), P(R | W, S)"]
        as: Rain as more becomes known
    terms:
      explaining away: >-
        Once an effect is seen, finding one of its causes makes the others less probable.
  - heading: Along the arrows
    body:
      - >-
        If all that is given is a cause with no parents, there is nothing to divide by. Its factor
        would be in both the numerator and the denominator, so it cancels.
      - show: bayes-network-named-values
        set: ["query=P(Late | Sky=wet)"]
        as: A sum over three kinds of traffic

mistakes:
  - Using a table's entry for a variable that is false. Take it from 1.
  - Taking $P(A | ¬B)$ to be $1 − P(A | B)$. They are in different rows.
  - Leaving out a variable that has no parents. It is a factor too.
  - Giving a hidden variable one value. Add over all of its values.
  - Giving the joint probability with the evidence as the answer. Divide by that of the evidence.
strengths:
  - It needs far fewer numbers than the whole joint table, and answers any query about it.
  - Unlike naive Bayes, it can say which attributes depend on each other.
weaknesses:
  - The sum doubles with each hidden variable. Exact inference is NP-hard in general.
  - The arrows must come from an expert, or from a costly search.
uses:
  - Diagnosing illnesses and faults, and weighing risks when some facts are unknown.
next:
  tutor practice bayes-network: work a fresh problem
  tutor solve bayes-network-burglar-alarm: see five variables worked
  tutor explain naive-bayes: a network in which the class is the only parent
