"""A workbook's value as text, the same from every format."""

import datetime
import re

from kiltis_infra.files.sheets.grid import StruckOut


def shown(value: object, *, number_format: str = "", struck_out: bool = False) -> str:
    match value:
        case str(text):
            return StruckOut(text) if struck_out else text
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number) if re.fullmatch("0+", number_format) and number % 1 == 0:
            return str(int(number)).zfill(len(number_format))  # Leading zeros, as in 007.
        case float(number):
            return f"{number:.15g}"  # The digits that a spreadsheet shows; the rest is rounding noise.
        case datetime.datetime() as moment:
            return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case other:
            return str(other)
