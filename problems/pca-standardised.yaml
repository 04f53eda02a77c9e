title: Features in different units
question: >
  Height is in metres and mass in kilograms. Standardise both, and find the first principal
  component. Then project the five people, and a new one, onto it.
method: pca
data: |
  Name  Height  Mass
  Ana   1.5     50
  Ben   1.6     70
  Cal   1.7     60
  Dev   1.8     90
  Eli   1.9     80
scale: zscore
k: 1
query: [1.8, 75]
