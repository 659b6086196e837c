// What the service can say of any spreadsheet, by code. remarks.js fills in the braces.

import { strings } from "./language.js";

const SAVE = "Save the table as CSV or xlsx.";
const TALLENNA = "Tallenna taulukko CSV- tai xlsx-muodossa.";

export const sheetSentences = strings({
  file_empty: { en: "The file is empty.", fi: "Tiedosto on tyhjä." },
  file_is_pdf: { en: `This is a PDF document. ${SAVE}`, fi: `Tämä on PDF-tiedosto. ${TALLENNA}` },
  file_is_picture: { en: `This is a picture. ${SAVE}`, fi: `Tämä on kuva. ${TALLENNA}` },
  file_is_compressed: { en: `This is a compressed archive. ${SAVE}`, fi: `Tämä on pakattu tiedosto. ${TALLENNA}` },
  file_is_rich_text: { en: `This is a rich text document. ${SAVE}`, fi: `Tämä on RTF-asiakirja. ${TALLENNA}` },
  file_is_binary: { en: `This file holds no text. ${SAVE}`, fi: `Tiedostossa ei ole luettavaa tekstiä. ${TALLENNA}` },
  file_is_markup: { en: `This is a web page or XML. ${SAVE}`, fi: `Tämä on verkkosivu tai XML-tiedosto. ${TALLENNA}` },
  file_is_json: { en: `This is JSON, not a table. ${SAVE}`, fi: `Tämä on JSON-tiedosto eikä taulukko. ${TALLENNA}` },
  file_is_open_document: {
    en: `This is an OpenDocument file, but no spreadsheet. ${SAVE}`,
    fi: `Tämä OpenDocument-tiedosto ei ole laskentataulukko. ${TALLENNA}`,
  },
  file_is_archive: { en: `This is an archive or a document, not a workbook. ${SAVE}`, fi: `Tämä on zip-paketti tai asiakirja eikä työkirja. ${TALLENNA}` },
  file_is_its_name: { en: "The file holds nothing but a file's name.", fi: "Tiedostossa on pelkkä tiedoston nimi." },
  single_line: {
    en: "The file is a single line. Each row needs a line of its own.",
    fi: "Tiedostossa on vain yksi rivi. Kirjoita jokainen nimi tai kortti omalle rivilleen.",
  },
  text_damaged: {
    en: "The file is damaged or cut short: it is not valid {encoding}.",
    fi: "Tiedosto on vioittunut tai katkennut: se ei ole ehjää {encoding}-tekstiä.",
  },
  workbook_damaged: { en: "The workbook is damaged or cut short. Save it again.", fi: "Työkirja on vioittunut tai katkennut. Tallenna se uudelleen." },
  workbook_locked: { en: "The workbook has a password. Save it without one.", fi: "Työkirja on suojattu salasanalla. Tallenna se ilman salasanaa." },
  no_visible_sheet: { en: "Every sheet of the workbook is hidden.", fi: "Työkirjan kaikki välilehdet on piilotettu." },

  file_too_large: { en: "The file is larger than {megabytes} MB.", fi: "Tiedoston koko on yli {megabytes} Mt." },
  workbook_too_large: {
    en: "The workbook unpacks to over {megabytes} MB. Save it as CSV.",
    fi: "Työkirja on purettuna yli {megabytes} Mt. Tallenna se CSV-muodossa.",
  },
  reading_too_slow: {
    en: "Reading the file takes over {seconds} s. Save the table alone as CSV.",
    fi: "Tiedoston lukeminen kestää yli {seconds} s. Tallenna pelkkä taulukko CSV-muodossa.",
  },
  reading_too_large: {
    en: "Reading the file takes over {megabytes} MB of memory. Save the table alone as CSV.",
    fi: "Tiedoston lukeminen vie yli {megabytes} Mt muistia. Tallenna pelkkä taulukko CSV-muodossa.",
  },
  too_many_sheets: {
    en: "The workbook has more than {most} sheets. Save the table's sheet alone.",
    fi: "Työkirjassa on yli {most} välilehteä. Tallenna oikea välilehti omaksi tiedostokseen.",
  },
  too_many_lines: { en: "The file has more than {most} lines.", fi: "Tiedostossa on yli {most} tekstiriviä." },
  too_many_rows: { en: "The table has more than {most} rows.", fi: "Taulukossa on yli {most} riviä." },
  too_many_columns: { en: "There are more than {most} columns.", fi: "Sarakkeita on yli {most}." },

  cell_too_long: { en: "Column {letter} is longer than {most} characters.", fi: "Sarakkeessa {letter} on yli {most} merkkiä." },
  control_character: {
    en: "Column {letter} holds the invisible control character {character}. Type the cell again.",
    fi: "Sarakkeessa {letter} on näkymätön ohjausmerkki {character}. Kirjoita solu uudelleen.",
  },
  pile_of_marks: {
    en: "Column {letter} has too many accents or symbols in a row.",
    fi: "Sarakkeessa {letter} on liian monta aksenttia tai erikoismerkkiä peräkkäin.",
  },
  quote_not_closed: { en: "Column {letter} opens a quote that is not closed.", fi: "Sarakkeesta {letter} puuttuu lopettava lainausmerkki." },
  header_needed: {
    en: "There seem to be several columns here. Give the file a header that names each.",
    fi: "Tässä näyttää olevan monta saraketta. Lisää tiedoston alkuun otsikkorivi.",
  },
  row_too_wide: {
    en: "There are {cells} cells, but the header has {width}. Put double quotes around a cell that holds the separator, or give the last column a heading.",
    fi: "Soluja on {cells}, mutta otsikkorivillä vain {width}. Jos solussa on erotinmerkki, laita solu lainausmerkkeihin. Muuten anna viimeiselle sarakkeelle otsikko.",
  },
  column_missing: {
    en: "The column {column|term} is missing. The headings are {headings|quoted}.",
    fi: "Sarake {column|term} puuttuu. Tiedoston otsikot: {headings|quoted}.",
  },
  column_ambiguous: {
    en: "Columns {rivals} could each be the column {column|term}. Keep one.",
    fi: "Mikä tahansa sarakkeista {rivals} voisi olla sarake {column|term}. Jätä vain yksi.",
  },

  encoding_guessed: {
    en: "The text is not UTF-8, and was read as {encoding}. Check its accents.",
    fi: "Merkistö ei ole UTF-8, joten arvattiin {encoding}. Tarkista ääkköset.",
  },
  encodings_mixed: {
    en: "The text mixes UTF-8 with Windows-1252. Check its accents.",
    fi: "Tekstissä on sekaisin merkistöjä UTF-8 ja Windows-1252. Tarkista ääkköset.",
  },
  one_sheet_read: {
    en: "Only the sheet {sheet|quoted} was read, not {others|quoted}.",
    fi: "Vain välilehti {sheet|quoted} luettiin. Lukematta jäi {others|quoted}.",
  },
  no_header: {
    en: "There is no header, so every row was read as a {column|term}.",
    fi: "Otsikkoriviä ei ole, joten jokaisen rivin oletettiin olevan {column|term}.",
  },
  title_skipped: {
    en: "Row {row} was skipped, as it is above the header in row {header}.",
    fi: "Rivi {row} ohitettiin, koska otsikot ovat vasta rivillä {header}.",
  },
  titles_skipped: {
    en: "Rows {first}–{last} were skipped, as they are above the header in row {header}.",
    fi: "Rivit {first}–{last} ohitettiin, koska otsikot ovat vasta rivillä {header}.",
  },
  header_repeated: { en: "Row {row} was skipped, as it repeats the header.", fi: "Rivi {row} ohitettiin, koska se toistaa otsikot." },
});
