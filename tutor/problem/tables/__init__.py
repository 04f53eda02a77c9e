"""From a table as it was typed, pasted or saved, to a grid of cells, and so to the data.

1. Cells     `forms` makes a `Grid`, through `lists`, `pasted` or `workbook`.
2. Rows      `data_rows` puts one point in each row. `body` finds the `header`, and leaves out
             titles and `totals`. `repair` mends the cells that pasting has broken.
3. Columns   `roles` says what each is for. Where no key does, `target_column`, `name_column` and
             `unused_columns` judge by the cells and the `headings`.
4. Values    `columns` reads numbers and `labels`, and `from_grid` gathers them as `Data`.

`points` and `lookup` read other keys beside the data. `matrix` and `contingency` read square
tables, and `from_frames` reads `X` and `y` from Python.
"""
