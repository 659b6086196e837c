// The check's words. A count stands in brackets, so that it needs no plural.

import { strings } from "../shared/language.js";

/**
 * @typedef {keyof typeof HELD} Held
 * @typedef {keyof typeof OPEN} Open
 * @typedef {keyof typeof FAULTS} Fault
 * @typedef {keyof typeof COMPLAINTS} Complaint
 */

const HELD = {
  chance: { en: "Every die and shuffle follows from the seed (%).", fi: "Jokainen heitto ja sekoitus seuraa siemenestä (%)." },
  commitmentSeen: { en: "That seed is the one promised to this device.", fi: "Siemen on se, joka tälle laitteelle luvattiin." },
  commitmentGiven: { en: "The seed fits the commitment that you gave.", fi: "Siemen vastaa antamaasi sitoumusta." },
  entropy: { en: "Your own random number went into the dice.", fi: "Oma satunnaislukusi vaikutti arvontaan." },
  ownMoves: { en: "Your moves are there as you made them (%).", fi: "Siirtosi ovat mukana sellaisina kuin teit ne (%)." },
  chain: { en: "The chain of events is unbroken (%).", fi: "Tapahtumien ketju on ehjä (%)." },
  signedMoves: { en: "The players' signatures hold (%).", fi: "Pelaajien allekirjoitukset täsmäävät (%)." },
  seal: { en: "The seal holds.", fi: "Sinetti on ehjä." },
  sealBySeenKey: { en: "The seal holds, by a key seen before the end.", fi: "Sinetti on ehjä, ja sen avain nähtiin ennen ottelun loppua." },
  sealByGivenKey: { en: "The seal holds, by a key that you gave.", fi: "Sinetti on ehjä ja tehty antamallasi avaimella." },
};

const OPEN = {
  movesElsewhere: {
    en: "Moves in your name that this device cannot vouch for (%), the last at event %. If you did not make them, tell a referee.",
    fi: "Nimissäsi tehdyt siirrot, joita tämä laite ei voi vahvistaa (%), viimeisin tapahtumassa %. Jos et tehnyt niitä, kerro tuomarille.",
  },
  movesUnproven: {
    en: "Moves in your name with no receipt or checked signature (%), the last at event %. If you did not make them, tell a referee.",
    fi: "Nimissäsi tehdyt siirrot, joista ei ole kuittia eikä tarkistettua allekirjoitusta (%), viimeisin tapahtumassa %. Jos et tehnyt niitä, kerro tuomarille.",
  },
  seatRetaken: {
    en: "That the seed was not hand-picked: your seat was taken again, without your random number. If that was not you, tell a referee.",
    fi: "Valikoitiinko siemen: paikallesi liityttiin uudelleen ilman satunnaislukuasi. Jos et tehnyt sitä itse, kerro tuomarille.",
  },
  otherGame: { en: "The dice and shuffles: this check does not know the game.", fi: "Heitot ja sekoitukset: tämä tarkistus ei tunne peliä." },
  rules: { en: "The rules and the scores.", fi: "Säännöt ja pisteet." },
  signatures: {
    en: "The seal and other signatures. That takes HTTPS or the saved check, and a recent browser.",
    fi: "Sinetti ja muut allekirjoitukset. Niihin tarvitaan HTTPS tai tallennettu tarkistus sekä tuore selain.",
  },
  whoseKey: { en: "Whose key made the seal.", fi: "Kenen avaimella sinetti on tehty." },
  newKey: {
    en: "Whose key made the seal. It is not one that your device saw before the end.",
    fi: "Kenen avaimella sinetti on tehty. Laitteesi ei nähnyt sitä ennen ottelun loppua.",
  },
  receiptKeys: { en: "The signatures on receipts by an unknown key (%).", fi: "Tuntemattomalla avaimella tehtyjen kuittien allekirjoitukset (%)." },
  practice: { en: "Fair chance: a practice match's dice were never secret.", fi: "Arvonnan reiluus: harjoitusottelun nopat eivät olleet salaisia." },
  noCommitmentSeen: {
    en: "That the seed was fixed in advance: this device saw no commitment before the end.",
    fi: "Lukittiinko siemen etukäteen: tämä laite ei nähnyt sitoumusta ennen ottelun loppua.",
  },
  noCommitmentGiven: { en: "That the seed was fixed in advance: you gave no commitment.", fi: "Lukittiinko siemen etukäteen: et antanut sitoumusta." },
  noEntropyAdded: {
    en: "That the seed was not hand-picked: the dice have no random number from this device.",
    fi: "Valikoitiinko siemen: arvonnassa ei ole tämän laitteen satunnaislukua.",
  },
  noEntropyGiven: {
    en: "That the seed was not hand-picked: the dice have no random number that you gave.",
    fi: "Valikoitiinko siemen: arvonnassa ei ole antamaasi satunnaislukua.",
  },
  noMovesMade: { en: "Your moves: this device made none.", fi: "Siirtosi: tällä laitteella ei tehty yhtään." },
  noMovesGiven: { en: "Your moves: no receipt or key that you gave vouches for one.", fi: "Siirtosi: et antanut niistä kuittia etkä avainta." },
  timeouts: { en: "The moves that the clock or a stand-in made for you (%).", fi: "Siirrot, jotka kello tai sijainen teki puolestasi (%)." },
};

const FAULTS = {
  die: { en: "The die is not the one that the seed gives.", fi: "Nopan silmäluku ei ole se, jonka siemen antaa." },
  shuffle: { en: "The shuffle is not the one that the seed gives.", fi: "Sekoitus ei ole se, jonka siemen antaa." },
  deal: { en: "The deal is not the one that the seed gives.", fi: "Jako ei ole se, jonka siemen antaa." },
  theft: { en: "The stolen card is not the one that the seed gives.", fi: "Varastettu kortti ei ole se, jonka siemen antaa." },
  impossible: {
    en: "The event cannot be: a card is not where it says, or something is missing.",
    fi: "Tapahtuma on mahdoton: kortti ei ole siellä, missä sen väitetään olevan, tai jotain puuttuu.",
  },
  seed: { en: "The seed is not the one that the match committed to.", fi: "Siemen ei ole se, johon ottelun alussa sitouduttiin." },
  commitment: { en: "The commitment is not the one that was noted before the end.", fi: "Sitoumus ei ole se, joka otettiin talteen ennen ottelun loppua." },
  deck: { en: "The deck is not the one that the match was set with.", fi: "Pakka ei ole se, joka ottelulle valittiin." },
  body: { en: "The event is malformed, or out of its place.", fi: "Tapahtuma on virheellinen tai väärässä kohdassa." },
  time: { en: "Its time is earlier than that of the event before it.", fi: "Sen aika on aiempi kuin edellisen tapahtuman." },
  chain: { en: "The event has been changed: its hash does not follow.", fi: "Tapahtumaa on muutettu: sen tiiviste ei täsmää." },
  cutOff: { en: "The event is missing: the record stops short.", fi: "Tapahtuma puuttuu: pöytäkirja loppuu kesken." },
  seal: { en: "The seal does not hold.", fi: "Sinetti ei täsmää." },
  otherSigner: { en: "The seal is not by a key that you gave.", fi: "Sinettiä ei ole tehty antamallasi avaimella." },
  forged: { en: "The player's signature does not hold.", fi: "Pelaajan allekirjoitus ei täsmää." },
  ownMove: {
    en: "What you did here is missing from the record, or has been changed.",
    fi: "Se, mitä teit tässä, puuttuu pöytäkirjasta, tai sitä on muutettu.",
  },
  otherHistory: {
    en: "Your receipt is from another history: something before this event has been changed.",
    fi: "Kuittisi on toisesta tapahtumaketjusta: jotain tätä ennen on muutettu.",
  },
  badReceipt: { en: "The receipt for it is damaged, or not signed by the server.", fi: "Sen kuitti on vioittunut, tai palvelin ei ole allekirjoittanut sitä." },
  entropy: { en: "The random number that you joined with is not in the record.", fi: "Satunnaisluku, jolla liityit, puuttuu pöytäkirjasta." },
  playerKey: { en: "No seat was taken with your key.", fi: "Yhdellekään paikalle ei liitytty sinun avaimellasi." },
  otherMatch: { en: "The record is not of the match that this page showed.", fi: "Pöytäkirja ei ole ottelusta, jonka tämä sivu näytti." },
  otherResult: { en: "The record's result is not the one on this page.", fi: "Pöytäkirjan tulos ei ole sama kuin tällä sivulla." },
  twoHistories: { en: "Another record that you gave tells this match differently.", fi: "Toinen antamasi pöytäkirja kertoo tämän ottelun eri tavalla." },
};

const COMPLAINTS = {
  empty: { en: "There is nothing in it.", fi: "Se on tyhjä." },
  unopened: {
    en: "It could not be opened. Save it on this device, and choose it again.",
    fi: "Sitä ei voitu avata. Tallenna se laitteelle ja valitse uudelleen.",
  },
  notJson: { en: "It is not JSON. Use the file as Kiltis saved it.", fi: "Se ei ole JSONia. Käytä tiedostoa sellaisena kuin Kiltis sen tallensi." },
  cutOff: { en: "It is cut off. Save it again.", fi: "Se loppuu kesken. Tallenna se uudelleen." },
  keyTwice: { en: "An object in it has the same key twice.", fi: "Sen oliossa on sama avain kahdesti." },
  errorReply: { en: "It is the server's error reply: %", fi: "Se on palvelimen virheilmoitus: %" },
  otherFormat: {
    en: "Its format is %. That takes kiltis verify, or a newer check.",
    fi: "Sen muoto on %. Siihen tarvitaan kiltis verify tai uudempi tarkistus.",
  },
  malformed: { en: "Its field % is missing or wrong.", fi: "Sen kenttä % puuttuu tai on virheellinen." },
  unknown: { en: "It is not a record, receipts, commitments or keys.", fi: "Se ei ole pöytäkirja eikä sisällä kuitteja, sitoumuksia tai avaimia." },
};

export const held = strings(HELD);
export const open = strings(OPEN);
export const faults = strings(FAULTS);
export const complaints = strings(COMPLAINTS);

/** Puts the values in the places of the %s. @type {(text: string, ...values: unknown[]) => string} */
export const filled = (text, ...values) => text.replace(/%/g, () => String(values.shift()));

export const t = strings({
  check: { en: "Check of the record", fi: "Pöytäkirjan tarkistus" },
  checking: { en: "Checking the dice…", fi: "Tarkistetaan noppia…" },
  notYet: { en: "Not checked yet", fi: "Ei vielä tarkistettu" },
  awaitsNetwork: { en: "The check goes on when the connection is back.", fi: "Tarkistus jatkuu, kun yhteys palaa." },
  noRecord: { en: "The record did not come whole.", fi: "Pöytäkirja ei tullut perille kokonaisena." },
  tryAgain: { en: "Check again", fi: "Tarkista uudelleen" },
  passed: { en: "Checked on this device", fi: "Tarkistettu tällä laitteella" },
  partly: { en: "Checked only in part", fi: "Tarkistettu vain osittain" },
  failed: { en: "The check failed", fi: "Tarkistus paljasti virheen" },
  atEvent: { en: "Event %:", fi: "Tapahtuma %:" },
  keepPapers: { en: "Keep the record and your receipts, and show them to a referee.", fi: "Ota pöytäkirja ja kuittisi talteen ja näytä ne tuomarille." },
  saveRecord: { en: "Save the record", fi: "Tallenna pöytäkirja" },
  saveReceipts: { en: "Save the receipts", fi: "Tallenna kuitit" },
  seeEvent: { en: "See the event", fi: "Katso tapahtuma" },
  notChecked: { en: "Not checked", fi: "Ei tarkistettu" },
  saveCheck: { en: "Save this check as a file", fi: "Tallenna tarkistus tiedostona" },
  unproven: {
    en: "This device's key did not sign all that is in your name, so the command says “unproven”. If all of it was your own doing, leave out --player-key.",
    fi: "Tämän laitteen avain ei allekirjoittanut kaikkea nimissäsi tehtyä, joten komento sanoo ”unproven”. Jos teit kaiken itse, jätä --player-key pois.",
  },

  how: { en: "How a roll follows from the seed", fi: "Näin arvonta seuraa siemenestä" },
  roll: { en: "Die or shuffle", fi: "Heitto tai sekoitus" },
  kinds: {
    en: { die: "Die", shuffle: "Shuffle", deal: "Deal", theft: "Stolen card" },
    fi: { die: "Noppa", shuffle: "Sekoitus", deal: "Jako", theft: "Varastettu kortti" },
  },
  rollName: { en: "% · event %", fi: "% · tapahtuma %" },
  stepCommitment: {
    en: "Before anyone joined, the server showed this hash of its seed:",
    fi: "Ennen kuin kukaan liittyi, palvelin näytti siemenensä tiivisteen:",
  },
  stepSeed: { en: "At the end it showed the seed, which has that hash:", fi: "Lopuksi se näytti siemenen, jolla on sama tiiviste:" },
  stepKey: {
    en: "The seed and the players' random numbers (%) give the match's key:",
    fi: "Siemen ja pelaajien satunnaisluvut (%) antavat ottelun avaimen:",
  },
  stepPracticeKey: { en: "A practice match's key is open to all from the start:", fi: "Harjoitusottelun avain on alusta asti kaikkien tiedossa:" },
  stepBlock: {
    en: "HMAC-SHA-256 of that key, “%” and the count of earlier ones (%) gives:",
    fi: "HMAC-SHA-256 avaimesta, sanasta ”%” ja aiempien määrästä (%) on:",
  },
  stepWord: {
    en: "The marked digits are the number %. Divided by %, it leaves %.",
    fi: "Merkitty kohta on luku %. Kun sen jakaa luvulla %, jakojäännös on %.",
  },
  stepResult: {
    en: {
      die: "Add one, and the die is:",
      shuffle: "So the last card swaps with the card in that place, counting from 0. The next numbers place the others:",
      deal: "So the last card swaps with the card in that place, counting from 0. The next numbers place the others, and the seats get:",
      theft: "The card in that place in the hand, counting from 0, is:",
    },
    fi: {
      die: "Kun siihen lisää yhden, silmäluku on:",
      shuffle: "Viimeinen kortti vaihtaa siis paikkaa sen kortin kanssa, nollasta laskien. Seuraavat luvut sijoittavat muut:",
      deal: "Viimeinen kortti vaihtaa siis paikkaa sen kortin kanssa, nollasta laskien. Seuraavat luvut sijoittavat muut, ja paikat saavat:",
      theft: "Käden kortti siinä kohdassa, nollasta laskien, on:",
    },
  },
  agrees: { en: "The record says the same.", fi: "Pöytäkirjassa lukee sama." },
  differs: { en: "But the record says:", fi: "Pöytäkirjassa kuitenkin lukee:" },

  title: { en: "Check a record", fi: "Tarkista pöytäkirja" },
  otherLanguage: { en: "Suomeksi", fi: "In English" },
  lead: {
    en: "This page is one file. It works with no network, and sends nothing anywhere.",
    fi: "Tämä sivu on yksi tiedosto. Se toimii ilman verkkoa eikä lähetä mitään minnekään.",
  },
  files: { en: "Record", fi: "Pöytäkirja" },
  choose: { en: "Choose files", fi: "Valitse tiedostot" },
  filesHint: {
    en: "Or drop them here. You can add your receipts, your commitments and the server's keys.",
    fi: "Tai pudota ne tähän. Voit lisätä myös kuittisi, sitoumuksesi ja palvelimen avaimet.",
  },
  remove: { en: "Remove %", fi: "Poista %" },
  needsRecord: { en: "There is no match's record to check yet.", fi: "Tarkistettavaa ottelun pöytäkirjaa ei vielä ole." },
  noted: { en: "What you noted before the end", fi: "Mitä otit talteen ennen loppua" },
  commitment: { en: "Commitment", fi: "Sitoumus" },
  playerKey: { en: "Your public key", fi: "Julkinen avaimesi" },
  serverKeys: { en: "The server's key", fi: "Palvelimen avain" },
  notHex: { en: "This is not 64 hex digits, so it is not used.", fi: "Tämä ei ole 64 heksanumeroa, joten sitä ei käytetä." },
  matchesOnly: {
    en: "Only the matches are checked here. A tournament's own events, rulings and standings need kiltis verify.",
    fi: "Tässä tarkistetaan vain ottelut. Turnauksen omiin tapahtumiin, ratkaisuihin ja sarjataulukkoon tarvitaan kiltis verify.",
  },
  matchesPassed: {
    en: "Matches checked: %. None failed. Results, rulings and standings are NOT checked.",
    fi: "Otteluita tarkistettu: %. Virheitä ei löytynyt. Tuloksia, ratkaisuja ja sarjataulukkoa EI tarkistettu.",
  },
  table: { en: "Round %, table %", fi: "Kierros %, pöytä %" },
  otherReceipts: {
    en: "Receipts that are not for a match checked here were skipped (%).",
    fi: "Muut kuin tässä tarkistettujen otteluiden kuitit ohitettiin (%).",
  },
  noOwnReceipts: { en: "None of your receipts is for a match checked here.", fi: "Yksikään kuiteistasi ei koske tässä tarkistettua ottelua." },
  noSuchCommitment: { en: "None of these matches has that commitment.", fi: "Yhdelläkään näistä otteluista ei ole tuota sitoumusta." },
  noSuchPlayer: { en: "None of these matches has a seat with your key.", fi: "Yhdessäkään näistä otteluista ei ole paikkaa sinun avaimellasi." },
  allPassed: { en: "Records checked: %. None failed.", fi: "Pöytäkirjoja tarkistettu: %. Virheitä ei löytynyt." },
  someFailed: { en: "Records checked: %. Failed: %.", fi: "Pöytäkirjoja tarkistettu: %. Virheellisiä: %." },
  match: { en: "Match", fi: "Ottelu" },
});
