"""Tables, legends and verdicts as HTML. All their text is escaped."""

from collections.abc import Sequence
from html import escape

from gdviz.figures.lettering import legible
from gdviz.scenes.scene import Table
from gdviz.scenes.styles import GD_COLOUR, OLS_COLOUR, Style


def html_table(table: Table) -> str:
    colours = {1: legible(OLS_COLOUR), 2: legible(GD_COLOUR)} if table.is_comparison else {}
    head = "".join(
        f'<th scope="col" style="color:{colours.get(at, "inherit")}">{escape(cell)}</th>'
        for at, cell in enumerate(table.header)
    )
    bodies = "".join(f"<tbody>{''.join(map(_row, rows))}</tbody>" for rows in table.sections)
    note = f'<p class="gdviz-note">{escape(table.note)}</p>' if table.note else ""
    kind = "gdviz-table gdviz-compared" if table.is_comparison else "gdviz-table"
    step = "" if table.step is None else f' data-step="{table.step}"'
    # It may scroll, so the keyboard must be able to reach it.
    box = f'<div class="{kind}"{step} tabindex="0">'
    return f"{box}<table><thead><tr>{head}</tr></thead>{bodies}</table></div>{note}"


def html_legend(styles: dict[str, Style]) -> str:
    keys = (
        f'<span><span style="color:{style.colour}">{style.symbol}</span> {escape(name)}</span>'
        for name, style in styles.items()
    )
    return f'<div class="gdviz-legend">{" ".join(keys)}</div>'


def html_outcome(verdict: str, lead: str, text: str) -> str:
    return f'<p class="gdviz-outcome" data-verdict="{verdict}"><b>{escape(lead)}</b> {escape(text)}</p>'


def _row(row: Sequence[str]) -> str:
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
    return f'<tr><th scope="row">{escape(row[0])}</th>{cells}</tr>'
