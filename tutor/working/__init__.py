"""The vocabulary of worked solutions: sheet, steps, blocks, formulas, numbers and ties."""
