title: Flu or a cold? The tables are given
question: >-
  A patient has a fever and a dry cough, but no headache. Nobody asked about sneezing. Use naive
  Bayes with these tables to find the probability of each illness.
method: naive-bayes
priors: {Flu: 0.2, Cold: 0.8}
likelihoods:
  Fever: {Flu: 0.9, Cold: 0.1}
  Headache: {Flu: 0.7, Cold: 0.4}
  Sneezing: {Flu: 0.3, Cold: 0.9}
  Cough:
    dry: {Flu: 0.6, Cold: 0.2}
    wet: {Flu: 0.3, Cold: 0.5}
    absent: {Flu: 0.1, Cold: 0.3}
query: {Fever: yes, Headache: no, Cough: dry}
