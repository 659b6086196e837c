"""Sign-up sheets in the shapes that ticket shops, forms, tournament programs and people give them."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from kiltis_domain.remark import texts_of
from kiltis_infra.files.entrant_files import read_entrants

PLAYERS = ["Aamu Kuusi", "Usva Pihlaja"]

# Each file's lines, and the codes of its warnings.
EXPORTS = {
    "Ilmomasiina": (
        "Etunimi\tSukunimi\tSähköposti\tKiintiö\tIlmoittautumisaika",
        "Aamu\tKuusi\ta@example.org\tFuksit\t2.4.2026 12.00.00",
        "\t\t\tFuksit\t2.4.2026 12.00.01",
        "Usva\tPihlaja\tu@example.org\tFuksit (Avoimessa kiintiössä)\t2.4.2026 12.00.02",
        "Ilta\tMänty\ti@example.org\tFuksit (Jonossa)\t2.4.2026 12.00.03",
        ["name_missing", "marked_queued"],
    ),
    "Eventbrite": (
        "Order #,First Name,Last Name,Ticket Type,Order Type,Attendee Status,"
        "Buyer First Name,Buyer Last Name",
        "7,Aamu,Kuusi,General,Free Order,Checked In,Ostaja,Leppä",
        "7,Usva,Pihlaja,General,Free Order,Attending,Ostaja,Leppä",
        "8,Ilta,Mänty,General,Free Order,Not Attending,Ilta,Mänty",
        ["name_column_chosen", "marked_cancelled"],
    ),
    "Ticket Tailor": (
        "Order ID,First name,Last name,Attendee first name,Attendee last name",
        "7,Ostaja,Leppä,Aamu,Kuusi",
        "7,Ostaja,Leppä,Usva,Pihlaja",
        "8,Ilta,Mänty,,",
        ["name_column_chosen", "name_from_other_column"],
    ),
    "pretix": (
        "Status,Product,Attendee name,Attendee name: Given name,Attendee name: Family name,Attendee email,"
        "State,Seat name,Invoice address name",
        "paid,Ticket,Aamu Kuusi,Aamu,Kuusi,a@example.org,Uusimaa,A1,Ostaja Leppä",
        "pending,Ticket,Sumu Koivu,Sumu,Koivu,,,A2,",
        "expired,Ticket,Ilta Mänty,Ilta,Mänty,,,A3,",
        "paid,Ticket,Usva Pihlaja,Usva,Pihlaja,,,A4,",
        ["name_column_chosen", "marked_unconfirmed", "marked_cancelled"],
    ),
    "Luma": (
        "api_id,name,first_name,last_name,approval_status,checked_in_at,ticket_name",
        "g1,Aamu Kuusi,Aamu,Kuusi,approved,,Standard",
        "g2,Ilta Mänty,Ilta,Mänty,pending_approval,,Standard",
        "g3,Usva Pihlaja,Usva,Pihlaja,approved,2026-04-02,Standard",
        ["marked_unconfirmed"],
    ),
    "Microsoft Forms, anonymous": (
        "ID,Start time,Completion time,Email,Name,Name2",
        "1,4/2/26 9:00:00,4/2/26 9:01:00,anonymous,,Aamu Kuusi",
        "2,4/2/26 9:05:00,4/2/26 9:06:00,anonymous,,Usva Pihlaja",
        ["name_column_chosen"],
    ),
    "Microsoft Forms, filled in for a friend": (
        "ID;Alkamisaika;Valmistumisaika;Sähköposti;Nimi;Nimi2",
        "1;2.4.26 9.00.00;2.4.26 9.01.00;a@example.org;Kuusi Aamu;Aamu Kuusi",
        "2;2.4.26 9.05.00;2.4.26 9.06.00;a@example.org;Kuusi Aamu;Usva Pihlaja",
        ["name_column_chosen"],
    ),
    "Google Forms with a section for each language": (
        "Timestamp,Nimi,Name,Can you attend?,May we publish your name?",
        '2026/04/02 9:00:00,Aamu Kuusi,,"Yes, I\'ll be there",Yes',
        '2026/04/02 9:01:00,,Ilta Mänty,"Sorry, can\'t make it",No',
        '2026/04/02 9:02:00,,Usva Pihlaja,"Yes, I\'ll be there",No',
        ["marked_cancelled"],
    ),
    "Challonge": (
        "name,display_name,username,active,on_waiting_list,invitation_pending,checked_in",
        "Aamu Kuusi,Aamu Kuusi,ak,true,false,false,false",
        "Ilta Mänty,Ilta Mänty,im,true,true,false,false",
        "Sumu Koivu,Sumu Koivu,sk,false,false,false,false",
        "Usva Pihlaja,Usva Pihlaja,up,true,false,false,true",
        ["marked_queued", "marked_cancelled"],
    ),
    "start.gg": (
        "Id,Prefix,GamerTag,Short GamerTag",
        "1,,Aamu Kuusi,Aamu",
        "2,,Usva Pihlaja,Usva",
        ["name_column_guessed"],
    ),
    "a chess program": (
        "Starting rank",
        "No.;Name;FED;Rtg",
        "1;Aamu Kuusi;FIN;1900",
        "2;Usva Pihlaja;FIN;1800",
        "Printed on 2 April;;;",
        ["title_skipped", "name_missing"],
    ),
    "a Finnish shop": (
        "Tuotteen nimi;Tilaajan nimi;Lipun haltijan etunimi;Lipun haltijan sukunimi;Tilauksen tila",
        "Lippu;Ostaja Leppä;Aamu;Kuusi;Maksettu",
        "Lippu;Ostaja Leppä;Ilta;Mänty;Hyvitetty",
        "Lippu;Ostaja Leppä;Usva;Pihlaja;Käyttämätön",
        ["name_column_chosen", "marked_cancelled"],
    ),
    "a Swedish shop": (
        "Namn (beställare);Deltagarens för- och efternamn;Deltagarstatus",
        "Ostaja Leppä;Aamu Kuusi;Kommer",
        "Ostaja Leppä;Ilta Mänty;Har inte svarat",
        "Ostaja Leppä;Usva Pihlaja;Anmäld",
        ["name_column_chosen", "marked_unconfirmed"],
    ),
    "Excel, one column": ("sep=;", "Nimi", "Aamu Kuusi", "Usva Pihlaja", []),
    "a list kept by hand": (
        *("Aamu Kuusi", "Sumu Koivu (perui 3.4.)", "Jonossa:", "Ilta Mänty", "Mukana:", "Usva Pihlaja"),
        ["no_header", "marked_cancelled", "section_heading", "marked_queued", "section_heading"],
    ),
}


def read(*lines, **options):
    found = read_entrants("\r\n".join(lines).encode(), **options)
    assert not found.faults
    return found


def names(found):
    return [each.name for each in found.entrants]


def codes(found):
    return [each.code for each in found.warnings]


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_imports_unedited_with_a_warning_for_each_choice(export):
    *lines, warnings = EXPORTS[export]
    found = read(*lines)
    assert (names(found), codes(found)) == (PLAYERS, warnings)


SAID = {
    "marked_queued": [
        *("Status=Waitlist Confirmed", "Tila=Varasijalla", "Status=På väntelista", "Status=Reserv"),
        *("Quota=Members (In queue)", "Ticket=Waiting list", "Jonosija=3", "Waitlisted?=✓", "=jonossa"),
        *("Jäsenkiintiö=Jäsenet (Jonossa)", "Member status=Waitlist", "isWaitlisted=true", "Kiintiö=Jono"),
        *("State=waiting", "Ilmoittautuminen=Jono"),
    ],
    "marked_cancelled": [
        *("Order status=Refunded/Canceled", "Status=Transferred", "Status=reactedno", "Status=No-show"),
        *("Tila=Estynyt", "Status=Kommer inte", "Status=Avanmäld", "Void Status=voided", "RSVP=No"),
        *("Cancelled at=2026-04-02", "Peruttu=x", "Osallistutko turnaukseen?=En", "Huom=PERUTTU"),
        *("Student ticket status=Cancelled", "Registration state=Rejected", "Vastaus=En tule", "Drop=x"),
        *("Date of cancellation=2026-04-02", "Dropped round=2", "Refund amount=5.00"),
    ],
    "marked_unconfirmed": [
        *("Status=Not reacted", "Maksun tila=Odottaa maksua", "Status=Obekräftad", "Status=Not approved"),
        *("Vahvistettu=Ei", "Confirmed=FALSE", "Confirmed=0", "Attending?=Maybe", "Status=Ej betald"),
        *("Response=Tentative", "Payment=Pending"),
    ],
    "status_unknown": [
        *("Status=Storniert", "Tila=Fuksi", "Status=Not cancelled", "Status=Paid twice", "Maksettu=ei"),
        *("Osallistutko Kiltacupiin?=En", "Terveiset=nähdään jonossa", "Peruttu=kysy Aamulta"),
        *("Email confirmed=no", "Valid=no", "Attendance=no", "Ticket type=Standby", "Sitsit=Peruttu"),
        *("Cancelled by=admin", "Cancellation reason=Sick"),
    ],
    None: [
        *("Status=Not checked in", "Status=Partially Refunded", "Status=reactedyes", "Tila=Ilmoittautunut"),
        *("Check-in status=No", "Delivery status=Pending"),
        *("Checked in=No", "Cancelled=No", "Refunded=0.00 EUR", "Jonosija=", "Confirmed at=02.04.2026"),
        *("Membership status=Expired", "Osallistutko saunaan?=En", "Hyväksyn peruutusehdot=Kyllä", "Status="),
        *("Put me on the waitlist if it is full=Yes", "Invited=Yes", "Team=Void", "Confirmation number=AB1"),
        *("State=Uusimaa", "Ticket type=Reserved", "Vegan=Maybe", "Refund amount=0"),
    ],
}


@pytest.mark.parametrize(
    ("code", "said"), [(code, each) for code, all_said in SAID.items() for each in all_said]
)
def test_what_a_cell_says_of_its_row(code, said):
    heading, cell = said.split("=")
    found = read(f"{heading};Name", f"{cell};Ilta")
    assert codes(found) == ([code] if code else [])
    assert names(found) == (["Ilta"] if code in (None, "status_unknown") else [])


def test_an_empty_cell_speaks_where_others_say_yes():
    assert names(read("Name,Confirmed", "Aamu,x", "Ilta,")) == ["Aamu"]
    assert codes(read("Name,Status", "Aamu,OK", "Ilta,")) == ["status_unknown"]
    assert codes(read("Name,Status", "Aamu,", "Ilta,Cancelled")) == ["marked_cancelled"]


def test_a_column_of_statuses_is_known_under_any_heading():
    assert names(read("Name,Wappu", "Aamu,Confirmed", "Ilta,Pending")) == ["Aamu"]


@pytest.mark.parametrize("queue", ["Jono", "Reserves", "Jonossa:"])
def test_the_headings_of_a_list_are_no_people(queue):
    found = read("Nimi", "Jäsenet:", "Aamu", queue, "Ilta", "Fuksit:", "Usva")
    assert (names(found), [row.name for row in found.rows]) == (["Aamu"], ["Aamu", "Ilta", "Usva"])


def test_one_known_mark_outweighs_the_rest_of_the_row():
    assert codes(read("Name,Status,Payment status,RSVP", "Ilta,Blue,Refunded,Yes")) == ["marked_cancelled"]


def test_a_name_that_is_also_a_status_word_is_a_name():
    people = ["Void", "Jono Smith", "Reserve, Aamu", "Ko", "Usva (Kemia)", "Peru Mänty"]
    found = read("Name", *people)
    assert (names(found), codes(found)) == (people, [])


def test_a_placeholder_for_a_name_is_left_out():
    assert names(read("Etunimi,Sukunimi", "Vahvistamatta,Vahvistamatta", "Aamu,Kuusi")) == ["Aamu Kuusi"]


def test_numbered_players_are_no_heading_and_order_numbers_no_names():
    assert names(read("Player 1", "Player 2")) == ["Player 1", "Player 2"]
    assert read_entrants(b"Order,Who\nA12,Aamu").columns == ("Order", "Who")


def test_a_name_that_is_struck_out_in_a_workbook_is_left_out():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name in ("Nimi", "Ilta Mänty", *PLAYERS):
        book.active.append([name])
    book.active["A2"].font = Font(strike=True)
    book.save(saved)
    found = read_entrants(saved.getvalue())
    assert (names(found), codes(found)) == (PLAYERS, ["name_struck_out"])


def test_the_choice_between_columns_is_stated_and_the_host_can_overrule_it():
    lines = "Nimi,Pelaaja,Tila", "Ostaja,Aamu,", "Maksaja,Ilta,Peruttu"
    assert str(read(*lines).warnings[0]) == 'the names were read from "Pelaaja", not from "Nimi"'
    assert names(read(*lines, name_column="Nimi")) == ["Ostaja"]


@pytest.mark.parametrize(
    "cells", [("2", "1"), ("e_a", "e_b"), ("Jäsen", "Jäsen"), ("a@example.org", "u@example.org")]
)
def test_a_column_for_the_player_that_holds_no_names_does_not_win(cells):
    assert names(read("Nimi,Osallistuja", *map(",".join, zip(PLAYERS, cells, strict=True)))) == PLAYERS


@pytest.mark.parametrize("heading", ["Kilta", "Team name", "Joukkueet", "Puhelin"])
def test_a_lone_column_of_other_things_is_read_only_when_asked_for(heading):
    found = read_entrants(f"{heading}\nKemia\nTieto".encode())
    assert (found.rows, found.columns, found.faults[0].code) == ((), (heading,), "list_of_other_things")
    assert names(read(heading, "Kemia", "Tieto", name_column=heading)) == ["Kemia", "Tieto"]


def test_the_host_takes_and_drops_rows():
    lines = "Nimi", "Aamu", "Ilta (jonossa)", "#N/A", "Usva", "Sumu"
    choices = {"take": [range(3, 7)], "drop": [range(4, 5), range(6, 7)]}
    assert names(read(*lines, entered=["Usva"], skip_entered=True, **choices)) == ["Aamu", "Ilta", "Usva"]


def test_a_fault_in_a_cancelled_row_stops_nothing():
    assert codes(read("Name,Status", "Aamu,", "i@example.org,Cancelled", "Usva,"))[0] == "marked_cancelled"


def test_somebody_who_cancelled_and_signed_up_again_is_no_duplicate():
    found = read("Name,Status", "Aamu,Cancelled", "Aamu,Paid")
    assert [(each.row, each.warnings) for each in found.entrants] == [(3, ())]


def test_a_listed_person_is_known_with_the_surname_first():
    found = read("Name", "Kuusi, Aamu", entered=PLAYERS, skip_entered=True)
    assert texts_of(found.warnings) == ('row 2: "Kuusi, Aamu" may be "Aamu Kuusi", who is already entered',)
    assert names(found) == ["Kuusi, Aamu"]
