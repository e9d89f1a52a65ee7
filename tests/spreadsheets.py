"""Small files for the tests of read_table and read_scores."""

import io

import openpyxl


def upload(content, name="leads.csv", encoding="utf-8"):
    """One entry of an ipywidgets FileUpload's value."""
    return {"name": name, "content": memoryview(content.encode(encoding) if isinstance(content, str) else content)}


def workbook(hidden=(), **sheets):
    """An uploaded xlsx file with these sheets, each a list of rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return upload(file.getvalue(), "leads.xlsx")
