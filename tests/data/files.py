"""Files made in memory."""

import io

import openpyxl

import gdviz


def read(content, **choices):
    return gdviz.read_table(io.BytesIO(content.encode() if isinstance(content, str) else content), **choices)


def columns(content, **choices):
    """The table as plain lists, with None for a missing cell."""
    table = read(content, **choices)
    return table.astype(object).where(table.notna(), None).to_dict("list")


def workbook(**sheets):
    """Each sheet is a list of rows, or a dictionary from a cell's address to its value."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            if isinstance(rows, dict):
                sheet[row] = rows[row]
            else:
                sheet.append(row)
    book.save(file)
    return file.getvalue()
