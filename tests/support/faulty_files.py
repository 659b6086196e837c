"""Files that between them draw every fault and warning that a reader can give."""

import json

import openpyxl

from tests.support.workbooks import archive, parts_of, saved

HEADER = "type,id,name,group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka,emphasis,effect,amount,when\n"


def fuksi_list(groups, name_heading="Nimi"):
    """A plain list with a fuksi for each of `groups`."""
    rows = (f"Fuksi {number};{group};1;2;3;3\n" for number, group in enumerate(groups, 1))
    return (
        f"{name_heading};Ryhmä;Tapahtumateho;Hinausmomentti;Pöhinä;Aritmemetiikka\n{''.join(rows)}".encode()
    )


def _workbook(sheets, *, hidden=False):
    book = openpyxl.Workbook()
    for sheet in (book.active, *(book.create_sheet() for _ in range(sheets - 1))):
        sheet.append(["Nimi"])
        sheet.append(["Kvarkki"])
    parts = parts_of(saved(book))
    if hidden:
        parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'state="visible"', b'state="hidden"')
    return archive(parts)


def _struck_out():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Nimi", "Kvarkki"
    book.active["A2"].font = openpyxl.styles.Font(strike=True)
    return saved(book)


def _encoded(files):
    return [each if isinstance(each, bytes) else each.encode() for each in files]


def deck_files():
    """Each is read by its content, but for the empty one, which is sent as JSON."""
    table = HEADER + (
        "deck,,A\ndeck,,B\nwizard,,C\n,,D\ngroup,g1,Twin,,1\ngroup,g2,Twin,,,,,,,draw,1,next_round\n"
        "fuksi,g1,E,Twin,1,2,3,4\nfuksi,a b,F,Bosons,x,,10,0\n"
        f"restaurant,,{'x' * 101},,1,,,,pohina\neffect,,G,Twin,,,,,,explode\neffect,,H,,,,,,,steal,2\n"
    )
    fuksi = {"id": "f1", "name": "\ud800", "group": [], "pohina": 10**50, "tapahtumateho": 1.5, "\udfff": 1}
    document = {
        "colour": 1,
        "restaurants": [{"id": "f1", "emphasis": []}, None, True],
        "groups": 3,
        "fuksis": [fuksi],
        "effects": [{"id": {}, "effect": "steal"}],
    }
    slips = HEADER.replace("\n", ",\n") + "group,,Q\ngroup,,Empty\nfuksi,,A,Q,9,,,,,,,,a note\n"
    return _encoded(
        [
            *("", table, json.dumps(document), slips, HEADER, HEADER + "x\n" * 1300, "name,group\nA,B\n"),
            fuksi_list([*["Kvarkit"] * 6, "Kvarkti", *["Bosonit"] * 6, "Muut", *["X"] * 6], "Nmi"),
            *("{x}", '{"a": 1,}', '{"a": 1 // b\n}', '```\n{"fuksis": []}\n```', '{"a": ', "[" * 50_000),
            *('{"\\ud800": 1, "\\ud800": 2}', f'{{"a": {"9" * 5000}}}', "{} {}", "[]"),
            f"[{'[],' * 300_000}]",
        ]
    )


def entrant_files():
    """Each with its `name_column`, for a tournament that has Wappu and Ikuinen Fuksi."""
    rows = (
        f'Nimi,Kilta\n,A\n"a\nb",A\n#N/A,A\n{"x" * 101},A\na@b.fi,A\nYhteensä,A\nWappu,A\nwappu,A\nNimi,Kilta'
    )
    files = _encoded(
        [
            *(b"", b"\xd0\xcf\x11\xe0", b"%PDF-", b"\x89PNG", b"\x1f\x8b", b"{\\rtf", b"\x01" * 99, "<html>"),
            *('{"a": 1}', "list.csv", "Wappu", b"\xff\xfea", b"PK\x03\x04", b"x" * 2_000_001),
            *(archive({name: "<a/>"}) for name in ("content.xml", "a.txt", "encrypted-package")),
            archive({"xl/workbook.xml": bytes(20_000_001)}),
            *(_workbook(1, hidden=True), _workbook(2), _workbook(21)),
            *("a" + "\n" * 100_000 + "b", "a\n" * 10_001, "Nimi" + ",a" * 200 + "\nb" + ",a" * 200),
            *(f"Nimi\n{cell}" for cell in ("x" * 10_001, "a\x01", "a" + "\u0301" * 500, '"a', "")),
            *("a\nb,c,d,e,f\ng\nh", "Nimi,Kilta\na,b,c", "Kuka,Mikä\na,b", "Nimi,Name\na,b"),
            *(b"Nimi\n\xe4\n", b"Nimi\n\xe4\n\xc3\xa4", "Ilmo\nNimi,Kilta\na,b", "A\nB\nNimi,Kilta\na,b"),
            "--x\nContent-Disposition: form-data\n",
            *("Aa\nBb\nCc\nDd\nNimi\nEe", "Nimi,Kilta\n,a", "Nimi\na@b.fi", "a@b.fi\nc@d.fi", rows),
            *("Aika,Mikä on nimesi?\n1,a", "Kuka,Sukunimi\na,b", "Kilta\nKemia", _struck_out()),
            "Buyer,Player,Status\na,b,Queued\nc,d,Void\ne,f,Pending\ng,h,Blue\ni,,OK\n"
            "Jonossa:\nj,Fuksi Ikuinen,",
        ]
    )
    return [*((each, None) for each in files), (b"Nimi\na@b.fi", "Nimi")]
