title: Negative rows come first
question: >-
  Use candidate elimination to learn which parcels arrive on time. Give S and G after each row. Is
  the concept learnt exactly?
method: candidate-elimination
header: true
data: |
  Weight  Route  Address  OnTime
  Heavy   Road   Printed  No
  Light   Road   Written  No
  Light   Air    Printed  Yes
  Heavy   Air    Written  No
  Light   Road   Printed  Yes
