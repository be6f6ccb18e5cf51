"""Numbers in, figures out.

Plotly figures are built as plain dictionaries, because validating a `go.Figure` takes longer than
everything else in a slider move. The tests validate them instead.
"""
