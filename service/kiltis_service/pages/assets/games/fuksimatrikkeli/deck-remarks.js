// What the service can say of a deck's file, by code.

/** @import { Wording } from "../../shared/remarks.js" */

import { language, strings } from "../../shared/language.js";

// As the template of each language spells them.
const inTable = /** @type {Record<string, Record<string, string>>} */ ({
  en: { kind: "effect" },
  fi: {
    type: "tyyppi",
    id: "tunnus",
    name: "nimi",
    group: "ryhmä",
    pohina: "pöhinä",
    emphasis: "painotus",
    effect: "efekti",
    kind: "efekti",
    amount: "määrä",
    attribute: "ominaisuus",
    when: "milloin",
    emphasise: "painota",
    lowest_wins: "pienin voittaa",
    draw: "nosta",
    discard: "poista",
    steal: "varasta",
    peek: "kurkista",
    recover: "palauta",
    poach: "kaappaa",
    now: "heti",
    next_round: "ensi kierroksella",
  },
})[language];

// In the forms that their sentences need.
const nouns = strings({
  restaurants: { en: "restaurants", fi: "ravintolaa" },
  groups: { en: "groups", fi: "ryhmää" },
  fuksis: { en: "fuksis", fi: "fuksia" },
  effects: { en: "effect cards", fi: "efektikorttia" },
  deck: { en: "A deck", fi: "Pakalla" },
  restaurant: { en: "A restaurant", fi: "Ravintolalla" },
  group: { en: "A group", fi: "Ryhmällä" },
  fuksi: { en: "A fuksi", fi: "Fuksilla" },
  effect: { en: "An effect card", fi: "Efektikortilla" },
});

const sentences = strings({
  no_json: { en: "The file is empty.", fi: "Tiedosto on tyhjä." },
  not_json: {
    en: "Line {line} is not JSON at column {column}, where it has {found|quoted}.",
    fi: "JSON on virheellistä rivillä {line} merkistä {column} alkaen: {found|quoted}.",
  },
  json_trailing_comma: { en: "Line {line}: remove the comma before the closing bracket.", fi: "Rivi {line}: poista pilkku lopettavan sulkeen edestä." },
  json_comment: {
    en: "Line {line}: JSON has no comments, so remove this one.",
    fi: "Rivi {line}: JSON ei salli kommentteja, joten poista kommentti.",
  },
  json_fenced: { en: "Line {line}: remove the ``` lines around the JSON.", fi: "Rivi {line}: poista ```-rivit JSONin ympäriltä." },
  json_cut_off: { en: "The file is cut off inside the JSON that starts on line {line}.", fi: "Tiedosto loppuu kesken riviltä {line} alkavan JSONin." },
  json_too_long: { en: "The JSON at line {line} is longer than {mebibytes} MiB.", fi: "Riviltä {line} alkavan JSONin koko on yli {mebibytes} MiB." },
  json_too_many_values: { en: "The JSON at line {line} has over {most} values.", fi: "Riviltä {line} alkavassa JSONissa on yli {most} arvoa." },
  json_too_deep: { en: "The JSON at line {line} is nested too deep.", fi: "Riviltä {line} alkavassa JSONissa on liikaa sisäkkäisiä tasoja." },
  json_key_repeated: { en: "The key {key|quoted} appears twice in one object.", fi: "Avain {key|quoted} on samassa objektissa kahdesti." },
  json_number_too_long: { en: "A number has more than {digits} digits.", fi: "Jossakin luvussa on yli {digits} numeroa." },
  more_json: { en: "More JSON follows the deck, on line {line}.", fi: "Pakan perässä on ylimääräistä JSONia rivillä {line}." },
  not_a_deck: { en: "A deck in JSON is an object with {sections}.", fi: "JSON-muotoinen pakka on objekti, jossa on kentät {sections}." },
  no_cards: { en: "There are no cards under the header.", fi: "Otsikkorivin alla ei ole yhtään korttia." },
  far_too_many: {
    en: "A deck has {most} {section|noun} at most, and this has far more.",
    fi: "Pakassa saa olla enintään {most} {section|noun}, ja tässä on paljon enemmän.",
  },
  wrong_count: {
    en: "A deck has {least} to {most} {section|noun}, and this has {count}.",
    fi: "Pakassa pitää olla {least}–{most} {section|noun}, mutta tässä on {count}.",
  },

  field_missing: { en: "The field {field|term} is missing.", fi: "Kenttä {field|term} puuttuu." },
  not_text: { en: "The field {field|term} must be text, not {value|quoted}.", fi: "Kentässä {field|term} pitää olla tekstiä, ei {value|quoted}." },
  not_whole_number: {
    en: "The field {field|term} must be a whole number, not {value|quoted}.",
    fi: "Kentässä {field|term} pitää olla kokonaisluku, ei {value|quoted}.",
  },
  not_list: { en: "The field {field|term} must be a list, not {value|quoted}.", fi: "Kentässä {field|term} pitää olla lista, ei {value|quoted}." },
  not_object: { en: "The field {field|term} must be an object, not {value|quoted}.", fi: "Kentässä {field|term} pitää olla objekti, ei {value|quoted}." },
  out_of_range: {
    en: "The field {field|term} must be from {least} to {most}, not {value}.",
    fi: "Kentässä {field|term} pitää olla luku väliltä {least}…{most}, ei {value}.",
  },
  not_one_of: {
    en: "The field {field|term} cannot be {value|quoted}. Choose from {allowed|term}.",
    fi: "Kenttään {field|term} ei käy {value|quoted}. Vaihtoehdot: {allowed|term}.",
  },
  unknown_field: { en: "{owner|noun} has no field {field|term}.", fi: "{owner|noun} ei ole kenttää {field|term}." },
  unknown_effect_field: { en: "The effect {owner|term} has no field {field|term}.", fi: "Efektillä {owner|term} ei ole kenttää {field|term}." },

  entry_not_object: { en: "This must be an object, not {value|quoted}.", fi: "Tässä pitää olla objekti, ei {value|quoted}." },
  unknown_row_type: {
    en: "The type must be deck, restaurant, group, fuksi or effect, not {value|quoted}.",
    fi: "Tyypin pitää olla pakka, ravintola, ryhmä, fuksi tai efekti, ei {value|quoted}.",
  },
  no_row_type: { en: "Give the row a type: deck, restaurant, group, fuksi or effect.", fi: "Anna riville tyyppi: pakka, ravintola, ryhmä, fuksi tai efekti." },
  deck_named_twice: { en: "The deck is named already. Keep one row of type deck.", fi: "Pakalla on jo nimi. Jätä vain yksi rivi, jonka tyyppi on pakka." },
  bad_id: {
    en: "The id {id|quoted} must be 1 to {most} letters a–z, digits, - or _, starting with a letter or a digit.",
    fi: "Tunnus {id|quoted} ei kelpaa. Siinä saa olla 1–{most} merkkiä (a–z, 0–9, - ja _), ja sen pitää alkaa kirjaimella tai numerolla.",
  },
  id_used_in_row: { en: "The id is used already, in row {row}.", fi: "Sama tunnus on jo rivillä {row}." },
  id_used_at_path: { en: "The id is used already, in {path}.", fi: "Sama tunnus on jo kohdassa {path}." },
  card_name_too_long: { en: "The name has {length} characters, and the most is {most}.", fi: "Nimessä on {length} merkkiä, kun yläraja on {most}." },
  card_name_unprintable: {
    en: "The name holds an invisible or broken character. Type it again.",
    fi: "Nimessä on näkymätön tai rikkinäinen merkki. Kirjoita nimi uudelleen.",
  },
  bad_emphasis: {
    en: "The emphasis must be two different ones of {allowed|term}, not {given|quoted}.",
    fi: "Painotukseen tarvitaan kaksi eri ominaisuutta ({allowed|term}). Nyt se on {given|quoted}.",
  },
  no_such_group: { en: "The deck has no group {group|quoted}.", fi: "Pakassa ei ole ryhmää {group|quoted}." },
  group_ambiguous: {
    en: "{count} groups are named {group|quoted}. Give the group's id.",
    fi: "Ryhmiä nimeltä {group|quoted} on {count}. Käytä ryhmän tunnusta.",
  },
  wrong_points: { en: "The attributes add up to {total}, not {points}.", fi: "Ominaisuuksien summa on {total}, kun sen pitää olla {points}." },
  action_cannot_wait: {
    en: "The effect {kind|term} is an action, so it cannot wait for the next round.",
    fi: "Efekti {kind|term} on toiminto, joten se ei voi odottaa ensi kierrokseen.",
  },

  columns_left_out: {
    en: "Left out, as no deck has such a column: {headings|quoted}.",
    fi: "Jätettiin pois, koska pakassa ei ole tällaista saraketta: {headings|quoted}.",
  },
  restaurants_implied: {
    en: "There are no restaurant rows, so the deck has one for each pair of attributes.",
    fi: "Ravintolarivejä ei ole, joten jokaiselle ominaisuusparille tehtiin oma ravintola.",
  },
  groups_implied: {
    en: "There are no group rows, so the groups come from the group column and have no effects.",
    fi: "Ryhmärivejä ei ole, joten ryhmät poimittiin ryhmäsarakkeesta, eikä niillä ole efektejä.",
  },
  names_erased: {
    en: "This deck's names have been erased, and stay so. A deck with any change is a new one.",
    fi: "Tämän pakan nimet on poistettu pysyvästi. Jos muutat pakkaa vähänkin, siitä tulee uusi pakka.",
  },
  too_small_to_play: {
    en: "No match can use this deck: the smallest table needs {restaurants} restaurants and {fuksis} fuksis.",
    fi: "Tällä pakalla ei voi pelata: pieninkin pöytä tarvitsee {restaurants} ravintolaa ja {fuksis} fuksia.",
  },

  column_misspelt: {
    en: "The column {heading|quoted} was not read. Is it meant to be {column|quoted}?",
    fi: "Saraketta {heading|quoted} ei luettu. Pitäisikö otsikon olla {column|quoted}?",
  },
  column_unheaded: { en: "Column {letter} has no heading, so it was not read.", fi: "Sarakkeella {letter} ei ole otsikkoa, joten sitä ei luettu." },
  cards_unnamed: {
    en: "Cards with no name: {count}. Each will show its id instead, such as {ids}.",
    fi: "Nimettömiä kortteja: {count}. Niissä lukee nimen sijaan tunnus, kuten {ids}.",
  },
  group_misspelt: {
    en: "Is the group {group|quoted} ({size}) meant to be {other|quoted} ({other_size})? As it is, they score as two groups.",
    fi: "Pitäisikö ryhmän {group|quoted} ({size}) olla {other|quoted} ({other_size})? Nyt ne pisteytetään eri ryhminä.",
  },
  group_of_one: { en: "The group {group|quoted} has only one fuksi, {fuksi|quoted}.", fi: "Ryhmässä {group|quoted} on vain yksi fuksi, {fuksi|quoted}." },
  group_empty: { en: "The group {group|quoted} has no fuksis.", fi: "Ryhmässä {group|quoted} ei ole yhtään fuksia." },
});

/** @type {Wording} */
export const deckWording = {
  sentences,
  styles: {
    noun: (word) => nouns[word],
    // JSON is spelled in English, whoever wrote it.
    term: (word, { row }) => (row && Object.hasOwn(inTable, word) ? inTable[word] : word),
  },
};
