import { strings } from "../shared/language.js";

export const t = strings({
  preview: { en: "seats may still change", fi: "paikat voivat vielä muuttua" },
  fullScreen: { en: "Full screen", fi: "Koko näyttö" },
  joinWithin: { en: "Time to join", fi: "Aikaa liittyä" },
  roundTime: { en: "Round time", fi: "Kierrosta kulunut" },
  timeOfDay: { en: "Time", fi: "Kello" },
  scanToJoin: { en: "Scan to take part", fi: "Skannaa ja tule mukaan" },
  scanForTable: { en: "Follow on your phone", fi: "Seuraa puhelimella" },
  scanForResults: { en: "All results", fi: "Kaikki tulokset" },
  seating: { en: "The number is your table", fi: "Numero on pöytäsi" },
  newTable: { en: "New table", fi: "Uusi pöytä" },
  moved: { en: "moved", fi: "siirretty" },
  manyMoved: { en: (count) => `${count} people have moved. Their names are in yellow.`, fi: (count) => `${count} pelaajaa on siirretty. Heidän nimensä ovat keltaisella.` },
  stillPlaying: { en: (tables) => `Still playing at: ${tables}`, fi: (tables) => `Vielä pelataan pöydissä: ${tables}` },
  tablesPlaying: { en: (count) => `${count} tables are still playing`, fi: (count) => `${count} pöytää pelaa vielä` },
  score: { en: (score) => `${score}\u00a0pts`, fi: (score) => `${score}\u00a0p.` },
  absent: { en: "absent", fi: "poissa" },
  disqualified: { en: "disqualified", fi: "hylätty" },
  leaders: { en: "Leaders", fi: "Kärki" },
  tiesBroken: { en: "Tie-breaks order those with equal points.", fi: "Tasapisteissä järjestyksen ratkaisevat vertailuluvut." },
  finalStandings: { en: "Final standings", fi: "Lopputulokset" },
});
