import { counted } from "../shared/format.js";
import { strings } from "../shared/language.js";

export const t = strings({
  print: { en: (count) => `Print ${counted(count, "sheet", "sheets")}`, fi: (count) => `Tulosta ${counted(count, "arkki", "arkkia")}` },
  paperHint: { en: "A4, one-sided, at 100 %.", fi: "A4, yksipuolisena, koko 100 %." },
  fromTheDesk: { en: "Seating and invites are printed from a tournament's desk.", fi: "Pöytäjako ja kutsut tulostetaan turnauksen sivulta." },
  show: { en: "Show", fi: "Näytä" },
  makeSheets: { en: "Make the sheets", fi: "Tee arkit" },

  findYourTable: { en: (round) => `${round}: find your table`, fi: (round) => `${round}: etsi pöytäsi` },
  seatingHint: { en: "Everyone from A to Ö with their table, for the door.", fi: "Kaikki aakkosjärjestyksessä pöytineen, oveen kiinnitettäväksi." },
  seatingAndSlipsHint: {
    en: "Everyone from A to Ö with their table, for the door, and a score slip for each table.",
    fi: "Kaikki aakkosjärjestyksessä pöytineen, oveen kiinnitettäväksi, sekä tuloslappu joka pöytään.",
  },

  invitesOf: { en: (name) => `${name}: invites`, fi: (name) => `${name}: kutsut` },
  invitesHint: {
    en: "A slip for each unclaimed place, from A to Ö. Whoever holds one can take that place, so hand them out in person.",
    fi: "Lappu jokaiselle lunastamattomalle paikalle, aakkosjärjestyksessä. Lapun haltija voi ottaa paikan, joten jaa ne kädestä käteen.",
  },
  noInvites: { en: "No place is unclaimed. Add people at the desk, and come back.", fi: "Lunastamattomia paikkoja ei ole. Lisää osallistujia turnauksen sivulla ja palaa tänne." },
  inviteAsQr: { en: "The invite as a QR code", fi: "Kutsu QR-koodina" },
  scanOrType: { en: "Scan, or type the code at", fi: "Skannaa, tai kirjoita koodi sivulle" },
});
