title: Nine transactions, from itemsets to rules
question: >-
  Use Apriori to find the frequent itemsets, with a minimum support count of 2. Then find the rules
  that have a minimum confidence of 70%. The data is from Han and Kamber's "Data Mining".
method: apriori
transactions: |
  TID   Items
  T100  I1, I2, I5
  T200  I2, I4
  T300  I2, I3
  T400  I1, I2, I4
  T500  I1, I3
  T600  I2, I3
  T700  I1, I3
  T800  I1, I2, I3, I5
  T900  I1, I2, I3
min_support: 2
min_confidence: 70%
note: The book makes rules only from {I1, I2, I5}, and so lists three of these six.
