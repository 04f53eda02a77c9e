title: A version space that becomes empty
question: >-
  Use candidate elimination to learn which drinks a customer orders again. What happens to the
  version space, and why?
method: candidate-elimination
header: true
data: |
  Drink   Served  Size   Again
  Tea     Hot     Small  Yes
  Coffee  Hot     Large  No
  Tea     Iced    Large  No
  Coffee  Iced    Small  Yes
  Coffee  Hot     Small  No
note: The customer likes hot tea or iced coffee. One conjunction cannot say "or".
