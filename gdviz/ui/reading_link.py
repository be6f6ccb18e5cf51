"""The choices made in reading a file, as the text that a link carries. It holds no cell of data."""

from gdviz.data.reader.choices import OPTIONS, Choices

NAME_LISTS = ("as_numbers", "as_categories")  # one name to a line: the reader allows no line break in a name


def to_text(choices: Choices) -> dict[str, str]:
    return {
        keyword: "\n".join(value) if keyword in NAME_LISTS else _word(value)
        for keyword, value in vars(choices).items()
        if value not in (None, ())
    }


def from_text(reading: dict[str, str]) -> Choices:
    """Anyone can edit a link, so whatever is not a valid choice is left to the reader."""
    known = {
        keyword: value
        for keyword, options in OPTIONS.items()
        for value in options
        if reading.get(keyword) == _word(value)
    }
    lists = {keyword: reading.get(keyword, "").splitlines() for keyword in NAME_LISTS}
    return Choices(sheet=reading.get("sheet"), **known, **lists)  # type: ignore[arg-type]


def _word(value: object) -> str:
    return {"\t": "tab", " ": "space"}.get(str(value), str(value))
