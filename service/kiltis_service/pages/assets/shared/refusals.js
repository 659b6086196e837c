// Every error code in words for people. The service's own `detail` is English, and speaks of commands and fields.

import { number } from "./format.js";
import { strings } from "./language.js";

/** @typedef {Record<string, any>} Params A problem's `params`. An audit log keeps none, so the words must do without. */

/** @type {(params: Params, most: string, unit: string) => string} */
const limit = ({ most_bytes: bytes }, most, unit) => (bytes ? `: ${most} ${number(bytes / 1e6, 2)} ${unit}` : "");

/** @type {Record<string, string>} */
const DAMAGED = strings({
  match: {
    en: "This match is damaged, and the service has set it aside. In a tournament, an official settles the table and the evening goes on.",
    fi: "Tämä peli on vioittunut, ja palvelu on siirtänyt sen syrjään. Turnauksessa toimitsija ratkaisee pöydän tuloksen, ja ilta jatkuu.",
  },
  docket: {
    en: "This match's disputes are damaged, and the service has set them aside.",
    fi: "Tämän pelin protestit ovat vioittuneet, ja palvelu on siirtänyt ne syrjään.",
  },
  tournament: {
    en: "This tournament is damaged, and the service has set it aside. Its matches can be played to the end.",
    fi: "Tämä turnaus on vioittunut, ja palvelu on siirtänyt sen syrjään. Sen pelit voi pelata loppuun.",
  },
});

export const REFUSALS = strings({
  offline: {
    en: "The service is not answering. Check your network and try again.",
    fi: "Palvelin ei vastaa. Tarkista verkkoyhteys ja yritä uudelleen.",
  },
  database_unavailable: {
    en: "The service is having a break. Nothing is lost; try again in a moment.",
    fi: "Palvelussa on katko. Mitään ei ole kadonnut; yritä hetken päästä uudelleen.",
  },
  overloaded: {
    en: "The service is busy. Try again in a moment.",
    fi: "Palvelussa on ruuhkaa. Yritä hetken päästä uudelleen.",
  },
  rate_limited: {
    en: (/** @type {Params} */ { seconds }) => `That was too many in a short time. Wait ${seconds ? `${seconds} s` : "a moment"} and try again.`,
    fi: (/** @type {Params} */ { seconds }) => `Liian monta yritystä lyhyessä ajassa. Odota ${seconds ? `${seconds} s` : "hetki"} ja yritä uudelleen.`,
  },
  not_found: {
    en: "There is nothing at this address. Check that you have the whole link.",
    fi: "Tästä osoitteesta ei löydy mitään. Tarkista, että linkki on kokonainen.",
  },
  invalid_token: {
    en: "The token is unknown here, or has been revoked or replaced. Sign in with a code or a working token.",
    fi: "Tunnus on tuntematon, tai se on mitätöity tai vaihdettu. Kirjaudu koodilla tai voimassa olevalla tunnuksella.",
  },
  outside_scope: {
    en: "The token that this device is signed in with may not do that. Sign in with a code, or a token that may.",
    fi: "Tämän laitteen tunnuksella ei voi tehdä tätä. Kirjaudu koodilla tai laajemmalla tunnuksella.",
  },
  token_required: { en: "Sign in first.", fi: "Kirjaudu ensin." },
  sign_up_closed: {
    en: "This service takes no new players. Ask its operator for a token, and sign in with it.",
    fi: "Palvelu ei ota uusia pelaajia. Pyydä ylläpitäjältä tunnus ja kirjaudu sillä.",
  },
  not_player: {
    en: "The operator does not play. Sign out, and choose a name.",
    fi: "Ylläpitäjä ei pelaa. Kirjaudu ulos ja valitse itsellesi nimi.",
  },
  bug: {
    en: "This page ran into a fault. Reload it; nothing you sent is lost.",
    fi: "Sivulla tapahtui virhe. Päivitä sivu; mikään lähettämäsi ei ole kadonnut.",
  },
  unreadable: { en: "The answer could not be read. Reload the page, and try again.", fi: "Vastausta ei voitu lukea. Päivitä sivu ja yritä uudelleen." },
  unknown: { en: "The service refused that. Reload the page, and try again.", fi: "Palvelu ei hyväksynyt pyyntöä. Päivitä sivu ja yritä uudelleen." },
  malformed_request: {
    en: (/** @type {{ text: "blank" | "control_character" }} */ { text }) =>
      ({ blank: "The text is empty. Type something.", control_character: "The text has a hidden character that cannot be kept. Type it again." })[
        /** @type {"blank" | "control_character"} */ (text)
      ] ?? "Something that you typed, or the address, was not accepted. Check it, and try again.",
    fi: (/** @type {{ text: "blank" | "control_character" }} */ { text }) =>
      ({ blank: "Teksti on tyhjä. Kirjoita jotain.", control_character: "Tekstissä on näkymätön merkki, jota ei voi tallentaa. Kirjoita se uudelleen." })[
        text
      ] ?? "Jokin kirjoittamasi tieto tai osoite ei kelpaa. Tarkista se ja yritä uudelleen.",
  },
  not_operator: { en: "Only the operator may do that.", fi: "Tämän voi tehdä vain ylläpitäjä." },
  view_is_secret: { en: "That view is secret until the match has ended.", fi: "Näkymä on salainen ottelun loppuun asti." },
  method_not_allowed: { en: "That cannot be done at this address.", fi: "Tässä osoitteessa ei voi tehdä näin." },
  headers_too_large: {
    en: "The address or the browser's cookies are too long. Check the link, or clear this site's cookies.",
    fi: "Osoite tai selaimen evästeet ovat liian pitkät. Tarkista linkki tai poista tämän sivuston evästeet.",
  },
  headers_too_slow: { en: "The request took too long to arrive. Try again.", fi: "Pyynnön saapuminen kesti liian kauan. Yritä uudelleen." },
  body_too_large: {
    en: (/** @type {Params} */ params) => `That is too large to send${limit(params, "the most is", "MB")}.`,
    fi: (/** @type {Params} */ params) => `Lähetys on liian suuri${limit(params, "enintään", "Mt")}.`,
  },
  idempotency_key_reused: { en: "That was mixed up with an earlier request. Try again.", fi: "Pyyntö sekoittui aiempaan. Yritä uudelleen." },
  too_many_streams: { en: "Too many pages are open. Close some.", fi: "Liian monta sivua on auki. Sulje osa niistä." },
  internal_error: {
    en: (/** @type {Params} */ { request_id: id }) => `The service ran into a fault. Try again, and tell its operator if it lasts${id ? ` (id ${id})` : ""}.`,
    fi: (/** @type {Params} */ { request_id: id }) =>
      `Palvelussa tapahtui virhe. Yritä uudelleen, ja kerro ylläpitäjälle, jos vika toistuu${id ? ` (tunniste ${id})` : ""}.`,
  },
  stream_damaged: {
    en: (/** @type {Params} */ { kind, stream }) =>
      `${DAMAGED[kind] ?? DAMAGED.match} The operator may be able to repair the damage${stream ? `: give them the id ${stream}` : ""}.`,
    fi: (/** @type {Params} */ { kind, stream }) =>
      `${DAMAGED[kind] ?? DAMAGED.match} Ylläpitäjä voi ehkä korjata vian${stream ? `: kerro hänelle tunniste ${stream}` : ""}.`,
  },
  cursor_orphaned: { en: "The service has been restored from a backup. Reload the page.", fi: "Palvelu on palautettu varmuuskopiosta. Päivitä sivu." },

  // Accounts
  invalid_code: {
    en: "The code is wrong, used, expired or replaced. Check it, or make a new one on a device that is signed in.",
    fi: "Koodi on väärä, käytetty, vanhentunut tai vaihdettu. Tarkista se, tai tee uusi kirjautuneella laitteella.",
  },
  too_many_tokens: {
    en: "The account has all the tokens that it may have. Revoke one first.",
    fi: "Tilillä on jo enimmäismäärä tunnuksia. Mitätöi ensin jokin niistä.",
  },
  last_token: {
    en: "That is the account's last token with every right, so it has to stay.",
    fi: "Se on tilin viimeinen kaikkien oikeuksien tunnus, joten sitä ei voi mitätöidä.",
  },
  not_your_data: { en: "Only that person or the operator may erase this.", fi: "Tiedot voi poistaa vain niiden omistaja tai ylläpitäjä." },
  webhooks_off: { en: "The operator has not turned webhooks on.", fi: "Ylläpitäjä ei ole ottanut webhookeja käyttöön." },
  too_many_webhooks: { en: "The account has all the webhooks that it may have.", fi: "Tilillä on jo enimmäismäärä webhookeja." },
  host_not_allowed: { en: "The operator does not let webhooks go to that address.", fi: "Ylläpitäjä ei salli webhookeja tähän osoitteeseen." },
  host_not_found: { en: "That address was not found. Check it.", fi: "Osoitetta ei löytynyt. Tarkista se." },
  score_bot_off: { en: "The score bot is not in use here.", fi: "Pistebotti ei ole käytössä." },
  wrong_webhook_secret: { en: "The score bot's secret is missing or wrong.", fi: "Pistebotin salaisuus puuttuu tai on väärä." },

  // Matches
  unknown_player: {
    en: "No player has that id. Each finds their own on their account page.",
    fi: "Tällä id:llä ei ole pelaajaa. Kukin näkee oman id:nsä omalla tilisivullaan.",
  },
  too_many_invited: {
    en: "The table has too few seats for you and everyone invited. Add seats, or invite fewer.",
    fi: "Pöydässä ei ole paikkoja sinulle ja kaikille kutsutuille. Lisää paikkoja tai kutsu harvempi.",
  },
  bad_signature: {
    en: "The signature does not hold.",
    fi: "Allekirjoitus ei kelpaa.",
  },
  key_taken: {
    en: "Another seat at this table has that signing key.",
    fi: "Sama allekirjoitusavain on jo käytössä tämän pöydän toisella paikalla.",
  },
  stale_prompt: {
    en: "That move came too late, or was made already. Look at the table as it is now.",
    fi: "Siirto myöhästyi, tai se oli jo tehty. Katso pöydän nykyinen tilanne.",
  },
  illegal_move: { en: "Those choices are not allowed. Choose again.", fi: "Valinta ei kelpaa. Valitse uudelleen." },
  match_paused: { en: "The match is paused. Wait until it resumes.", fi: "Ottelu on tauolla. Odota, että se jatkuu." },
  not_paused: { en: "The pause is over already.", fi: "Tauko on jo päättynyt." },
  pauses_used_up: {
    en: "You have used all your time for pauses. Ask a referee.",
    fi: "Taukoaikasi on käytetty. Pyydä taukoa tuomarilta.",
  },
  already_seated: { en: "You have a seat already.", fi: "Sinulla on jo paikka." },
  already_started: { en: "The match has just started.", fi: "Ottelu ehti jo alkaa." },
  already_ended: { en: "The match has ended.", fi: "Ottelu on jo päättynyt." },
  already_resigned: { en: "You have resigned already.", fi: "Olet jo luovuttanut." },
  not_started: { en: "The match has not started.", fi: "Ottelu ei ole alkanut." },
  not_seated: { en: "You have no seat at this table.", fi: "Sinulla ei ole paikkaa tässä pöydässä." },
  seat_reserved: {
    en: "The free seats are kept for others. If one is meant for you, open your invitation first.",
    fi: "Vapaat paikat on varattu muille. Jos jokin niistä on sinun, avaa ensin kutsusi.",
  },
  not_invited: { en: "No seat is kept for you here any more.", fi: "Sinulle ei ole enää varattu paikkaa tästä pöydästä." },
  unseated: { en: "The host has taken you off this table.", fi: "Isäntä on poistanut sinut tästä pöydästä." },
  seat_changed: { en: "That seat has just changed hands. Look again.", fi: "Paikan haltija ehti vaihtua. Katso uudelleen." },
  not_host: { en: "Only the host or a referee may do that.", fi: "Tämän voi tehdä vain isäntä tai tuomari." },
  not_referee: {
    en: "Only a referee who does not play here may do that.",
    fi: "Tämän voi tehdä vain tuomari, joka ei pelaa tässä pöydässä.",
  },
  not_away: { en: "You are back at the table already.", fi: "Olet jo takaisin pöydässä." },
  not_waiting: { en: "Only a player who is waiting for the others can call time.", fi: "Kellon voi käynnistää vain pelaaja, joka odottaa muita." },
  too_soon: { en: "Time can be called after five minutes of waiting.", fi: "Kellon voi käynnistää viiden minuutin odotuksen jälkeen." },
  clock_running: { en: "The clock is running already.", fi: "Kello käy jo." },
  no_attendance: { en: "Time cannot be called at this table.", fi: "Tässä pöydässä kelloa ei voi käynnistää." },
  too_many_interruptions: {
    en: "This table has had all the pauses and leavings that it may have.",
    fi: "Pöydässä on jo ollut enimmäismäärä taukoja ja poistumisia.",
  },
  illegal_seat: { en: "That seat cannot be freed.", fi: "Tätä paikkaa ei voi vapauttaa." },
  unknown_game: { en: "There is no such game here.", fi: "Tällaista peliä ei ole." },
  unknown_rules: { en: "That match was played under newer rules than this service knows.", fi: "Ottelu on pelattu uudemmilla säännöillä kuin palvelu tuntee." },
  bad_seat_count: { en: "The game cannot be played with that many seats.", fi: "Peliä ei voi pelata tällä pelaajamäärällä." },
  invalid_options: { en: "Those options do not fit the game. Check them.", fi: "Valinnat eivät sovi peliin. Tarkista ne." },
  match_not_ended: { en: "Wait until the match has ended.", fi: "Odota, että ottelu päättyy." },
  no_rematch: { en: "This table cannot be played again. Set a new one in the lobby.", fi: "Tästä pöydästä ei voi ottaa revanssia. Kata uusi pöytä aulassa." },

  // Disputes
  not_participant: {
    en: "Only the match's players, host and referees take part in its disputes.",
    fi: "Protesteihin voivat osallistua vain ottelun pelaajat, isäntä ja tuomarit.",
  },
  dispute_limit_reached: { en: "No more of these are taken here. Ask the operator.", fi: "Enimmäismäärä on täynnä. Ota yhteyttä ylläpitäjään." },
  invalid_result: {
    en: "The ranks do not add up. Equals share a rank, and the next is skipped: 1, 1, 3.",
    fi: "Sijat eivät täsmää. Tasoissa olevat jakavat sijan, ja seuraava jää väliin: 1, 1, 3.",
  },
  unknown_dispute: { en: "This match has no such dispute.", fi: "Ottelussa ei ole tällaista protestia." },
  unknown_event: { en: "This match has no such event.", fi: "Ottelussa ei ole tällaista tapahtumaa." },
  no_result_yet: {
    en: "A result can be adjusted or voided only once the match has ended.",
    fi: "Tuloksen voi oikaista tai mitätöidä vasta ottelun päätyttyä.",
  },

  // Tournaments
  not_tournament_host: { en: "Only a host can do that. Ask one.", fi: "Tämän voi tehdä vain järjestäjä. Pyydä apua häneltä." },
  not_official: { en: "Only a host or a referee can do that.", fi: "Tämän voi tehdä vain järjestäjä tai tuomari." },
  not_entered: { en: "You have no place in this tournament. Ask the host.", fi: "Sinulla ei ole paikkaa turnauksessa. Kysy järjestäjältä." },
  own_table: {
    en: "Nobody decides on their own table or penalty. Ask a co-host or a referee; a host names them under Setup.",
    fi: "Omasta pöydästä tai rangaistuksesta ei voi päättää. Pyydä toista järjestäjää tai tuomaria; heidät nimetään Asetuksissa.",
  },
  not_at_table: {
    en: "You are not seated at that table. If you played there, ask a host to move you.",
    fi: "Et ole tässä pöydässä. Jos pelasit siinä, pyydä järjestäjää siirtämään sinut.",
  },
  own_proposal: { en: "Another player at the table must answer your report.", fi: "Ilmoitukseesi vastaa joku muu saman pöydän pelaaja." },
  entry_closed: { en: "Sign-up is closed. Ask the host for an invite code.", fi: "Ilmoittautuminen on suljettu. Pyydä järjestäjältä kutsukoodi." },
  invalid_invite: {
    en: "That code is wrong, used or replaced. Check it, or ask the host for a new one.",
    fi: "Koodi on väärä, käytetty tai vaihdettu. Tarkista se, tai pyydä järjestäjältä uusi.",
  },
  not_your_place: {
    en: "Hosts, referees and those who have a place cannot use an invite. Open it on its owner's phone.",
    fi: "Järjestäjä, tuomari tai jo mukana oleva ei voi käyttää kutsua. Avaa se omistajansa puhelimella.",
  },
  already_entered: { en: "You have a place already.", fi: "Sinulla on jo paikka." },
  nothing_to_change: { en: "Somebody got there first. The page shows how things are now.", fi: "Joku ehti ensin. Sivu näyttää nykyisen tilanteen." },
  entrant_has_played: { en: "They have played a round. Withdraw them instead.", fi: "Hän on jo pelannut. Merkitse hänet keskeyttäneeksi." },
  tournament_full: {
    en: "There is no room: the most is 4,000 entrants, 200 bots and 100 officials.",
    fi: "Tila ei riitä: enintään 4 000 osallistujaa, 200 bottia ja 100 toimitsijaa.",
  },
  tournament_finished: {
    en: "The tournament has finished. Only results, penalties and names can change, unless a host reopens it.",
    fi: "Turnaus on päättynyt. Vain tuloksia, rangaistuksia ja nimiä voi korjata, ellei järjestäjä avaa sitä uudelleen.",
  },
  tournament_paused: { en: "The clocks are paused. Resume them first.", fi: "Kellot on pysäytetty. Käynnistä ne ensin." },
  round_not_started: { en: "Start a round first.", fi: "Aloita ensin kierros." },
  tables_playing: {
    en: "Some tables have no result yet. Wait, enter their scores or void them.",
    fi: "Joiltakin pöydiltä puuttuu tulos. Odota, kirjaa pisteet tai mitätöi pöydät.",
  },
  disputes_open: {
    en: "A dispute is open, and is listed under Round. It needs a ruling first.",
    fi: "Kierros-välilehdellä on avoin protesti. Se on ratkaistava ensin.",
  },
  no_round_left: {
    en: "Every round has been played. Finish, or add rounds under Setup.",
    fi: "Kaikki kierrokset on pelattu. Päätä turnaus, tai lisää kierroksia Asetuksissa.",
  },
  cannot_seat: {
    en: "Too few are present, or a table has too many. Check people in or add more, or mend the seating.",
    fi: "Pelaajia on paikalla liian vähän tai jossakin pöydässä liikaa. Merkitse saapuneet, lisää pelaajia tai paikkaa pöytäjako.",
  },
  not_paired: { en: "No round is previewed or in play any more.", fi: "Mikään kierros ei ole enää esikatselussa eikä käynnissä." },
  pairing_outdated: {
    en: "Things have changed since the pairing. Mend it, or pair again.",
    fi: "Tilanne on muuttunut pöytäjaon jälkeen. Paikkaa se tai jaa pöydät uudelleen.",
  },
  seating_changed: {
    en: "The seating changed first, at another desk or by an earlier tap, so this was not done. Look at the tables as they are now.",
    fi: "Pöytäjako ehti muuttua toisella laitteella tai aiemmasta painalluksesta, joten tätä ei tehty. Katso pöytien nykyinen tilanne.",
  },
  result_changed: {
    en: "That table's players or result changed first, so this was not saved. Look at it as it is now.",
    fi: "Pöydän pelaajat tai tulos ehtivät muuttua, joten tätä ei tallennettu. Katso pöydän nykyinen tilanne.",
  },
  table_has_result: {
    en: "That table has a result already. An official can correct its scores, or void it so that its seats can change.",
    fi: "Pöydällä on jo tulos. Toimitsija voi korjata pisteet tai mitätöidä pöydän, jolloin sen paikkoja voi muuttaa.",
  },
  played_online: {
    en: "That round is played online, so its matches decide the seats and the results.",
    fi: "Kierros pelataan verkossa, joten paikat ja tulokset tulevat sen otteluista.",
  },
  unknown_entrant: { en: "That entrant is no longer there. Choose again.", fi: "Osallistuja ei ole enää mukana. Valitse uudelleen." },
  unknown_penalty: { en: "That penalty has been lifted already.", fi: "Rangaistus on jo peruttu." },
  unknown_official: {
    en: "No player with that id can take or leave the office. Check the id on their account page.",
    fi: "Tällä id:llä ei löydy pelaajaa, jonka tehtävää voisi muuttaa. Tarkista id hänen tilisivultaan.",
  },
  invalid_settings: {
    en: "Those settings do not fit the game or the rounds already paired. Check the numbers.",
    fi: "Asetukset eivät sovi peliin tai jo jaettuihin kierroksiin. Tarkista luvut.",
  },
  unknown_table: {
    en: "There is no such round or table. The round may have been undone.",
    fi: "Tällaista kierrosta tai pöytää ei ole. Kierros on ehkä kumottu.",
  },
  invalid_scores: {
    en: "Those scores do not fit the table. Give each player a valid score, or mark them absent.",
    fi: "Pisteet eivät sovi pöytään. Anna jokaiselle kelvolliset pisteet tai merkitse hänet poissaolevaksi.",
  },

  // Decks and other files
  malformed_deck: { en: "The file cannot be read as a deck.", fi: "Tiedostoa ei voi lukea pakkana." },
  invalid_deck: { en: "The deck has faults. Mend the file, and try again.", fi: "Pakassa on virheitä. Korjaa tiedosto ja yritä uudelleen." },
  deck_too_large: {
    en: (/** @type {Params} */ params) => `The file is larger than any deck needs${limit(params, "the most is", "MB")}.`,
    fi: (/** @type {Params} */ params) => `Tiedosto on pakaksi liian suuri${limit(params, "enintään", "Mt")}.`,
  },
  deck_too_small: {
    en: (/** @type {Params} */ { seats, fuksis_needed: needed, restaurants, fuksis }) =>
      seats
        ? `${seats} seats need ${seats} restaurants and ${needed} fuksis, and the deck has ${restaurants} and ${fuksis}. Choose fewer seats or a bigger deck.`
        : "The deck is too small for that many seats.",
    fi: (/** @type {Params} */ { seats, fuksis_needed: needed, restaurants, fuksis }) =>
      seats
        ? `${seats} pelaajaa tarvitsee ${seats} ravintolaa ja ${needed} fuksia, ja pakassa niitä on ${restaurants} ja ${fuksis}. Valitse vähemmän paikkoja tai isompi pakka.`
        : "Pakka on liian pieni näin monelle pelaajalle.",
  },
  unknown_deck: { en: "No deck has that id.", fi: "Tällä id:llä ei ole pakkaa." },
  not_uploader: { en: "Only the deck's first uploader or the operator may do that.", fi: "Tämän voi tehdä vain pakan ensimmäinen lähettäjä tai ylläpitäjä." },
  built_in_deck: { en: "The house deck's names are invented, and stay.", fi: "Talon pakan nimet ovat keksittyjä, eikä niitä poisteta." },
  invalid_entrant_file: {
    en: "The list of entrants has faults. Mend the file, and try again.",
    fi: "Osallistujalistassa on virheitä. Korjaa tiedosto ja yritä uudelleen.",
  },
  name_column_unclear: { en: "It is unclear which column holds the names. Choose one.", fi: "Nimien sarake jäi epäselväksi. Valitse sarake." },
});
