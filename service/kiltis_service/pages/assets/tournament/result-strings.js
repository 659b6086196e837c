import { strings } from "../shared/language.js";

/** @type {(words: (text: string) => string) => typeof words} */
const of = (words) => words;
/** @type {(words: (one: string, other: string) => string) => typeof words} */
const ofTwo = (words) => words;
/** @type {(words: (name: Node) => (Node | string)[]) => typeof words} */
const by = (words) => words;

export const t = strings({
  score: { en: "Score", fi: "Tulos" },
  finalScore: { en: "Final score", fi: "Loppu\u00adtulos" },
  tieBreak: { en: "Tie-break", fi: "Tasatulos\u00adarvo" },
  or: { en: of((label) => `or ${label.toLowerCase()}`), fi: of((label) => `tai ${label.toLowerCase()}`) },
  // In a box, a mark's first letter sets it.
  marks: { en: { absent: "Absent", resigned: "Resigned" }, fi: { absent: "Poissa", resigned: "Luovutti" } },
  played: { en: "Played", fi: "Pelasi" },
  absentOrResigned: { en: "Somebody was absent, or resigned", fi: "Joku oli poissa tai luovutti" },
  marksHint: {
    en: "Neither needs a score. Whoever resigned ranks below those who played on, and the absent earn nothing.",
    fi: "Kumpikaan ei tarvitse tulosta. Luovuttanut jää loppuun pelanneiden taakse, ja poissa ollut jää pisteittä.",
  },
  markKeysHint: { en: "In a player's box, press A or R.", fi: "Paina pelaajan ruudussa P tai L." },
  whatIsTyped: { en: "What do you have?", fi: "Mitä kirjaat?" },
  columnSets: { en: { scores: "Final scores", slip: "A paper slip" }, fi: { scores: "Lopputulokset", slip: "Tuloslapun" } },
  slipHint: { en: "Type the figures as they are. The scores are counted from them.", fi: "Kirjoita luvut sellaisinaan. Tulokset lasketaan niistä." },
  listHint: { en: "Write a list as 4 3 1 or 4,3,1.", fi: "Kirjoita luettelo näin: 4 3 1 tai 4,3,1." },
  finalScoreHint: { en: "Nothing is added to a final score.", fi: "Lopputulokseen ei lisätä mitään." },
  tieBreakHint: {
    en: of((name) => `${name} is optional. Among equal scores, the higher wins.`),
    fi: of((name) => `${name} on vapaaehtoinen. Tasatuloksessa suurempi voittaa.`),
  },
  expected: {
    en: {
      whole: ofTwo((least, most) => `A whole number from ${least} to ${most}`),
      number: ofTwo((least, most) => `A number such as 17 or 37.7, from ${least} to ${most}`),
      wholes: ofTwo((least, most) => `Whole numbers such as 4 3 1, each from ${least} to ${most}`),
    },
    fi: {
      whole: ofTwo((least, most) => `Kokonaisluku väliltä ${least}…${most}`),
      number: ofTwo((least, most) => `Luku, kuten 17 tai 37,7, väliltä ${least}…${most}`),
      wholes: ofTwo((least, most) => `Kokonaislukuja, kuten 4 3 1, kukin väliltä ${least}…${most}`),
    },
  },
  oneWay: { en: ofTwo((one, other) => `Fill in only one: ${one} or ${other}.`), fi: ofTwo((one, other) => `Täytä vain toinen: ${one} tai ${other}.`) },
  fillIn: { en: "Fill this in too.", fi: "Täytä tämäkin." },
  fillInOrMark: { en: "Fill this in, or mark the player absent or resigned.", fi: "Täytä tämä, tai merkitse pelaaja poissaolijaksi tai luovuttaneeksi." },
  oddTitle: { en: "Really that much?", fi: "Näinkö paljon?" },
  odd: { en: of((values) => `This is more than a game usually gives. ${values}.`), fi: of((values) => `Pelistä saa harvoin näin paljon. ${values}.`) },
  loneTitle: { en: "One number each?", fi: "Yksi luku kullakin?" },
  lone: {
    en: ofTwo((list, other) => `Everyone has a single number under “${list}”. If those are scores, type them under “${other}”.`),
    fi: ofTwo((list, other) => `Kaikilla on vain yksi luku kohdassa ”${list}”. Jos ne ovat pisteitä, kirjoita ne kohtaan ”${other}”.`),
  },
  meant: { en: "Yes, it is right", fi: "Kyllä, se on oikein" },
  mend: { en: "Change it", fi: "Muuta" },
  differs: { en: "(differs)", fi: "(eroaa)" },

  notSaved: { en: "Not saved", fi: "Ei tallennettu" },
  wasNotSaved: {
    en: (/** @type {number} */ table) => `Table ${table} was not saved. Your entry waits at the top of the page.`,
    fi: (/** @type {number} */ table) => `Pöytää ${table} ei tallennettu. Kirjauksesi odottaa sivun yläosassa.`,
  },
  changedMeanwhile: {
    en: "This table changed while you typed. When you save, you will see both entries.",
    fi: "Pöytä muuttui sillä aikaa. Kun tallennat, näet molemmat kirjaukset.",
  },
  whichStands: {
    en: "This table changed before your entry arrived. Which one stands?",
    fi: "Pöytä muuttui ennen kuin kirjauksesi ehti perille. Kumpi jää voimaan?",
  },
  sameAsSaved: { en: "The same result has been saved already.", fi: "Sama tulos on jo tallennettu." },
  seatsChanged: { en: "The seating of this table changed before your entry arrived.", fi: "Pöydän pelaajat vaihtuivat ennen kuin kirjauksesi ehti perille." },
  roundGone: { en: "This round was taken back before your entry arrived.", fi: "Kierros peruttiin ennen kuin kirjauksesi ehti perille." },
  seatingNotSent: {
    en: "An old command about the round was waiting here, and was not sent. Check the tables, and give it again if it is still needed.",
    fi: "Täällä odotti vanha kierrosta koskeva komento, eikä sitä lähetetty. Tarkista pöydät ja anna se tarvittaessa uudelleen.",
  },
  savedNow: { en: "Saved now", fi: "Nyt voimassa" },
  noResult: { en: "No result", fi: "Ei tulosta" },
  yours: { en: "Your entry", fi: "Sinun kirjauksesi" },
  keepSaved: { en: "Keep this", fi: "Pidä tämä" },
  saveMine: { en: "Save mine instead", fi: "Tallenna omani tilalle" },
  editMine: { en: "Edit mine", fi: "Muokkaa omaani" },
  discardMine: { en: "Discard mine", fi: "Hylkää omani" },

  reportOurs: { en: "Report our result", fi: "Ilmoita pöydän tulos" },
  reportAnew: { en: "Report it anew", fi: "Ilmoita tulos uudelleen" },
  changeReport: { en: "Change it", fi: "Muuta" },
  reportHint: {
    en: "Play with real cards. Then one of you reports the result here, and another confirms it.",
    fi: "Pelatkaa korteilla. Sitten yksi teistä ilmoittaa tuloksen tässä ja toinen vahvistaa sen.",
  },
  sendReport: { en: "Send", fi: "Lähetä" },
  anotherConfirms: {
    en: "It counts once another player at the table has confirmed it.",
    fi: "Tulos on voimassa, kun toinen pöydän pelaaja on vahvistanut sen.",
  },
  reportedMeanwhile: {
    en: "Somebody else has just reported this table. Close this to check their result.",
    fi: "Joku muu ilmoitti juuri pöydän tuloksen. Sulje tämä ja tarkista se.",
  },
  youReported: {
    en: "You have reported this. Ask another player to confirm it on their phone.",
    fi: "Ilmoitit tämän tuloksen. Pyydä toista pelaajaa vahvistamaan se puhelimellaan.",
  },
  isItRight: { en: by((name) => [name, " has reported this. Is it right?"]), fi: by((name) => [name, " ilmoitti tämän tuloksen. Onko se oikein?"]) },
  confirm: { en: "Confirm", fi: "Vahvista" },
  reject: { en: "It is wrong", fi: "Tulos on väärin" },
  rejectTitle: { en: "Reject this result?", fi: "Kiistätkö tuloksen?" },
  rejectHint: { en: "Everyone at the table is told, and so are the officials.", fi: "Siitä kerrotaan kaikille pöydässä ja toimitsijoille." },
  rejectVerb: { en: "Reject", fi: "Kiistä" },
  reportedBy: { en: by((name) => ["Reported by ", name, ". "]), fi: by((name) => ["Ilmoitti: ", name, ". "]) },
  confirmedBy: { en: by((name) => ["Confirmed by ", name, ". "]), fi: by((name) => ["Vahvisti: ", name, ". "]) },
  rejectedBy: { en: by((name) => ["Rejected by ", name, ". "]), fi: by((name) => ["Kiisti: ", name, ". "]) },
  rightAfterAll: { en: "It is right after all", fi: "Tulos on sittenkin oikein" },
  earlierRejected: {
    en: "Somebody rejected an earlier report, and has not agreed to this one. ",
    fi: "Joku kiisti aiemman ilmoituksen eikä ole hyväksynyt tätä. ",
  },
  officialsTold: { en: "The officials have been told.", fi: "Toimitsijoille on kerrottu." },
  countsMeanwhile: { en: "It counts until it is corrected.", fi: "Tulos on voimassa, kunnes se korjataan." },
  agreeAnew: {
    en: "Every official plays at this table, so agree on it among yourselves.",
    fi: "Kaikki toimitsijat pelaavat tässä pöydässä, joten sopikaa tulos keskenänne.",
  },
  toConfirm: { en: "To be confirmed", fi: "Vahvistamatta" },
  rejected: { en: "Rejected", fi: "Kiistetty" },
  playersReport: { en: "The players' report", fi: "Pelaajien ilmoitus" },
  startFromIt: { en: "Start from it", fi: "Ota pohjaksi" },

  youWereAbsent: { en: "Absent: no points", fi: "Poissa: ei pisteitä" },
  youResigned: { en: "You resigned", fi: "Luovutit" },
  tableChanged: { en: "Your table has changed.", fi: "Pöytäsi on vaihtunut." },
  disqualified: { en: "Disqualified", fi: "Suljettu pois" },
  youAreDisqualified: { en: "You are disqualified", fi: "Sinut on suljettu pois" },
  disqualifiedHint: {
    en: "You get no more tables, and rank below everybody else. The log gives the reason, and an official can reinstate you.",
    fi: "Et saa enää pöytää ja jäät kaikkien muiden taakse. Syy näkyy lokissa, ja toimitsija voi ottaa sinut takaisin.",
  },
  lastPlaces: {
    en: "Whoever is absent from a table earns 0 for it, and the disqualified rank last.",
    fi: "Pöydästä poissa ollut saa kierrokselta 0, ja pois suljetut jäävät viimeisiksi.",
  },
});
