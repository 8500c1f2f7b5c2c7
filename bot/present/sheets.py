"""Tables as a spreadsheet."""

import io
from collections.abc import Mapping, Sequence

WIDEST = 44


def workbook(sheets: Mapping[str, Sequence[Sequence[str | int]]]) -> bytes:
    """Each sheet's first row is its heading. Text stays text, whatever it starts with."""
    from openpyxl import Workbook  # slow to import, and rarely needed
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, values in enumerate(zip(*rows, strict=True), 1):
            width = min(WIDEST, max(len(str(value)) for value in values) + 2)
            sheet.column_dimensions[get_column_letter(column)].width = width
        for row in rows:
            cells: list[object] = list(row)
            for column, value in enumerate(row):
                if isinstance(value, str):
                    cells[column] = cell = WriteOnlyCell(
                        sheet, ILLEGAL_CHARACTERS_RE.sub("", value)
                    )
                    cell.data_type = "s"
                    if value.startswith(("=", "+", "-", "@")):
                        cell.quotePrefix = True  # so that it stays text when edited, too
                    if row is rows[0]:
                        cell.font = Font(bold=True)
            sheet.append(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()
