// What the service can say of a list of entrants, by code.

/** @import { Wording } from "../shared/remarks.js" */

import { strings } from "../shared/language.js";

const columns = strings({
  name: { en: "name", fi: "nimi" },
  "first name": { en: "first name", fi: "etunimi" },
  "last name": { en: "last name", fi: "sukunimi" },
});

const sentences = strings({
  multipart_form: { en: "This is a saved web form, not a list of names.", fi: "Tämä on tallennettu verkkolomake eikä nimilista." },
  no_entrants: { en: "The file has a header but no entrants.", fi: "Tiedostossa on otsikkorivi mutta ei yhtään osallistujaa." },
  names_above_header: {
    en: "This reads as a header, but names come before it. Move it up or remove it.",
    fi: "Tämä näyttää otsikolta, mutta sen yläpuolella on nimiä. Siirrä se alkuun tai poista se.",
  },
  name_column_empty: {
    en: "The column of names is empty. The headings are {headings|quoted}.",
    fi: "Nimisarake on tyhjä. Tiedoston otsikot: {headings|quoted}.",
  },
  name_column_of_addresses: {
    en: "The names would be e-mail addresses, and names are public. The headings are {headings|quoted}.",
    fi: "Nimiksi tulisi sähköpostiosoitteita, ja nimet näkyvät kaikille. Tiedoston otsikot: {headings|quoted}.",
  },
  list_of_addresses: {
    en: "These are e-mail addresses, and names are public. Give a list of names.",
    fi: "Listassa on sähköpostiosoitteita, ja nimet näkyvät kaikille. Anna lista nimistä.",
  },
  list_of_other_things: {
    en: "The only column is headed {heading|quoted}, which is no heading for names.",
    fi: "Ainoan sarakkeen otsikko on {heading|quoted}, joten siinä ei näytä olevan nimiä.",
  },
  no_such_row: { en: "There is no name in row {rows} to take or drop.", fi: "Rivillä {rows} ei ole nimeä, jonka voisi ottaa tai jättää pois." },

  name_not_one_line: {
    en: "The name must be one line, with no tabs or control characters.",
    fi: "Nimessä ei saa olla rivinvaihtoja, sarkaimia eikä ohjausmerkkejä.",
  },
  name_is_error: {
    en: "The name is the spreadsheet's error {error}. Mend its formula or remove the row.",
    fi: "Nimen paikalla on taulukon virheilmoitus {error|quoted}. Korjaa kaava tai poista rivi.",
  },
  name_too_long: { en: "The name has {length} characters, and the most is {most}.", fi: "Nimessä on {length} merkkiä, kun yläraja on {most}." },
  address_refused: {
    en: "The name holds an e-mail address. Names are public, so remove it.",
    fi: "Nimessä on sähköpostiosoite. Poista se, sillä nimet näkyvät kaikille.",
  },

  // These stand under the name, beside a tick that shows the outcome.
  marked_queued: { en: "In the queue: {mark|quoted}.", fi: "Jonossa: {mark|quoted}." },
  marked_cancelled: { en: "Cancelled: {mark|quoted}.", fi: "Peruttu: {mark|quoted}." },
  marked_unconfirmed: { en: "Unconfirmed: {mark|quoted}.", fi: "Vahvistamatta: {mark|quoted}." },
  status_unknown: { en: "Check whether they take part: {mark|quoted}.", fi: "Tarkista, osallistuuko hän: {mark|quoted}." },
  name_struck_out: { en: "The name is struck out.", fi: "Nimi on yliviivattu." },
  name_from_other_column: {
    en: "The column of names is empty. This name is from {headings|quoted}.",
    fi: "Nimisarake on tyhjä. Tämä nimi on kohdasta {headings|quoted}.",
  },

  name_missing: { en: "There is no name, so the row is skipped.", fi: "Nimi puuttuu, joten rivi ohitetaan." },
  section_heading: { en: "{heading|quoted} was read as a heading for the rows below it.", fi: "{heading|quoted} luettiin väliotsikoksi." },
  name_column_chosen: {
    en: "The names were read from {headings|quoted}, not from {others|quoted}.",
    fi: "Nimet luettiin kohdasta {headings|quoted} eikä kohdasta {others|quoted}.",
  },
  name_column_guessed: { en: "The names were read from {headings|quoted}.", fi: "Nimet luettiin kohdasta {headings|quoted}." },
  only_last_names: { en: "Only last names were found.", fi: "Tiedostosta löytyi vain sukunimiä." },
  address_in_name: { en: "The name holds an e-mail address, and names are public.", fi: "Nimessä on sähköpostiosoite, ja nimet näkyvät kaikille." },
  name_like_total: { en: "{name|quoted} reads like a total, not a person.", fi: "{name|quoted} näyttää summariviltä eikä nimeltä." },
  name_entered: { en: "{name|quoted} is already entered.", fi: "{name|quoted} on jo listalla." },
  name_entered_as: { en: "{name|quoted} is already entered as {entered|quoted}.", fi: "{name|quoted} on jo listalla nimellä {entered|quoted}." },
  name_entered_reordered: {
    en: "{name|quoted} may be {entered|quoted}, who is already entered.",
    fi: "{name|quoted} voi olla {entered|quoted}, joka on jo listalla.",
  },
  name_repeated: { en: "{name|quoted} is in row {row} too.", fi: "{name|quoted} on myös rivillä {row}." },

  more_remarks: { en: "And {count} more.", fi: "Ja vielä {count} lisää." },
});

/** @type {Wording} */
export const entrantWording = { sentences, styles: { term: (word) => (Object.hasOwn(columns, word) ? columns[word] : word) } };
