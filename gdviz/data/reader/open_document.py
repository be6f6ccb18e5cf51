"""The layout of an OpenDocument spreadsheet (.ods), which calamine neither limits nor reports.

One cell may say that it repeats a billion times, so the size is found before any sheet is loaded.
"""

from collections import defaultdict
from typing import IO
from xml.parsers import expat

from gdviz import limits
from gdviz.data.reader.bounds import check_bytes, check_extent

Area = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as row and column from 0
CELLS = ("table:table-cell", "table:covered-table-cell")


def merged_areas(content: IO[bytes]) -> dict[str, list[Area]]:
    """By the name of the sheet. Sheets that are too large raise InputError."""
    layout, parser = Layout(), expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = layout.enter, layout.add_text
    parser.ParseFile(content)
    return layout.merged


class Layout:
    """Follows the XML from tag to tag. calamine loads all sheets at once, so their sizes add up."""

    def __init__(self) -> None:
        self.merged: dict[str, list[Area]] = defaultdict(list)
        self.sheet = ""
        self.rows = self.columns = 0  # up to the end of the present row and cell
        self.row_repeats = self.cell_repeats = 1
        self.height = self.width = 0  # up to the last filled row and column
        self.earlier_cells = self.characters = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        def amount(name: str) -> int:
            return max(int(attributes.get(name, 1)), 1)

        if tag in CELLS:
            self.cell_repeats = amount("table:number-columns-repeated")
            self._merge(amount("table:number-rows-spanned"), amount("table:number-columns-spanned"))
            self.columns += self.cell_repeats
            if any("value" in name or "formula" in name for name in attributes):
                self._fill()
                self.add_text(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
        elif tag == "table:table-row":
            self.row_repeats = amount("table:number-rows-repeated")
            self.rows, self.columns = self.rows + self.row_repeats, 0
        elif tag == "table:table":
            self.sheet = attributes.get("table:name", "")
            self.earlier_cells += self.height * self.width
            self.rows = self.height = self.width = 0
        elif tag == "text:s":  # a run of spaces
            self._count_characters(amount("text:c"))

    def add_text(self, text: str) -> None:
        if not text.isspace():  # or else it only indents the XML
            self._count_characters(len(text))

    def _count_characters(self, characters: int) -> None:
        self.characters += characters * self.row_repeats * self.cell_repeats
        check_bytes("The unpacked workbook", self.characters, limits.MAX_UNPACKED_BYTES)

    def _fill(self) -> None:
        if self.rows > self.height or self.columns > self.width:
            self.height, self.width = self.rows, max(self.width, self.columns)
            check_extent(self.height, self.width, self.earlier_cells)

    def _merge(self, height: int, width: int) -> None:
        if height * width > 1:
            top, left = self.rows - self.row_repeats, self.columns
            self.merged[self.sheet].append(((top, left), (top + height - 1, left + width - 1)))
