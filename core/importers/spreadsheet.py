"""The table in a CSV file or an Excel workbook, as rows of text. It is never held in memory."""

import csv
import zipfile
from collections.abc import Callable, Generator
from contextlib import closing
from datetime import date
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

from core.errors import Refused
from core.importers import encoding

HEADER_WITHIN = 30
LONGEST_LINE = 1_000_000
LARGEST_UNPACKED = 500 * 2**20

Rows = Generator[tuple[int, list[str]], None, None]
"""Each with the number that a spreadsheet shows beside it."""
IsHeader = Callable[[list[str]], bool]


def rows(path: Path, is_header: IsHeader) -> Rows:
    """The header and all below it. Nothing if no row near the top is a header."""
    return _workbook(path, is_header) if zipfile.is_zipfile(path) else _separated(path, is_header)


def refusal(name: str, row: int, problem: str) -> Refused:
    return Refused(f"{name}, row {row}: {problem}. Nothing was imported.")


def _separated(path: Path, is_header: IsHeader) -> Rows:
    with encoding.open_text(path) as file:
        lines = iter(lambda: file.readline(LONGEST_LINE), "")
        top = list(islice(lines, HEADER_WITHIN))
        if "\0" in "".join(top[:2]):
            raise Refused(f"{path.name} is neither text nor an .xlsx workbook. Save it as CSV UTF-8 or as .xlsx.")
        candidates = ((n, d) for n, line in enumerate(top) if len(line) < csv.field_size_limit() for d in ",;\t|")
        for number, delimiter in candidates:
            if is_header(
                next(csv.reader([top[number].rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
            ):
                break
        else:
            return
        try:
            for row in csv.reader(chain(top[number:], lines), delimiter=delimiter, skipinitialspace=True, strict=True):
                number += 1
                yield number, row
        except csv.Error as error:
            problem = f"a quotation mark is out of place, or a cell too long ({error})"
            raise refusal(path.name, number + 1, problem) from None


def _workbook(path: Path, is_header: IsHeader) -> Rows:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
                raise Refused(f"{path.name} unpacks to more than {LARGEST_UNPACKED // 2**20} MB. Save it as CSV.")
        with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            tables = {}
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # type: ignore[union-attr,unused-ignore]  # many programs state them wrongly
                numbered = enumerate((list(map(_written, row)) for row in sheet.iter_rows(values_only=True)), 1)
                if header := next((row for row in islice(numbered, HEADER_WITHIN) if is_header(row[1])), None):
                    tables[sheet.title] = chain([header], numbered)
            if len(tables) > 1:
                raise Refused(f"{path.name} has several such tables: {', '.join(tables)}. Save each as a file.")
            yield from chain(*tables.values())
    except (zipfile.BadZipFile, KeyError, OSError, ParseError, SyntaxError, TypeError, ValueError):
        raise Refused(f"{path.name} is an archive, or no sound .xlsx workbook. Unpack it, or save it as CSV.") from None


def _written(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:19]
    if isinstance(value, float):
        digits = f"{Decimal(f'{value:.15g}'):f}"
        return f"{digits}0" if len(digits.partition(".")[2]) == 3 else digits  # 1.250 could be read as thousands
    return "" if value is None else str(value)
