import { strings } from "../../shared/language.js";

export const insinooriksi = strings({
  lead: {
    en: "Ten turns, three cards and a die. Collect more study credits than the others before your motivation gives out.",
    fi: "Kymmenen vuoroa, kolme korttia ja noppa. Kerää enemmän opintopisteitä kuin muut, ennen kuin motivaatio loppuu.",
  },
  sections: {
    en: [
      [
        "Set-up",
        "Everyone has the same three cards, and gets them all back after each turn. You start with 3 motivation and no credits. Motivation never goes above 5: whatever would, turns into credits, one for one.",
        { ruling: "I1", text: "A table seats 2 to 12." },
      ],
      [
        "A turn",
        "Everyone puts one card face down. Then all are turned over together.",
        {
          work: "Divide your motivation by the number of people at work, and round. You gain that many credits, at least 1, and lose 1 motivation. Then roll: on 1–3 you lose another motivation or, if you have none, a credit. You cannot work with no motivation.",
          home: "You gain 1 motivation.",
          dronk: "Everyone at the dronk rolls, and the highest gains 2 motivation. Those tied at the top roll again until one wins. If you are there alone, you win without rolling.",
        },
        { ruling: "I2", text: "Halves round up: 5 ÷ 2 gives 3." },
        { ruling: "I3", text: "Dropping to 0 motivation costs nothing in itself. A credit goes only when a roll of 1–3 finds no motivation to take." },
        { ruling: "I4", text: "Work is settled first, then the dronk, then home, each in seat order." },
      ],
      [
        "Examples",
        {
          table: [
            ["Motivation", "Turn", "Outcome"],
            ["5", "Work with one other, roll 4", "+3 credits, motivation 4"],
            ["3", "Work alone, roll 2", "+3 credits, motivation 1"],
            ["1", "Work with three others, roll 3", "+1 − 1 credits, motivation 0"],
            ["4", "Dronk alone", "+1 credit, motivation 5"],
          ],
        },
      ],
      [
        "The end",
        "After the tenth turn, add your motivation to your credits. The highest sum wins. Between equal sums, more motivation wins; if that is equal too, the place is shared.",
        { ruling: "I5", text: "If your time runs out, you stay home. So does the stand-in for a player who resigned, never came or is away. Players who end with a stand-in share last place whatever they score." },
      ],
    ],
    fi: [
      [
        "Alkuvalmistelut",
        "Jokaisella on samat kolme korttia, ja ne saa takaisin käteen joka vuoron jälkeen. Alussa motivaatiota on 3 ja opintopisteitä 0. Motivaatio ei nouse yli viiden: ylimenevä osa muuttuu opintopisteiksi, yksi yhdestä.",
        { ruling: "I1", text: "Pöytään mahtuu 2–12 pelaajaa." },
      ],
      [
        "Vuoro",
        "Jokainen panee yhden kortin pöytään kuvapuoli alaspäin. Sitten kortit käännetään yhtä aikaa.",
        {
          work: "Jaa motivaatiosi töissä olevien määrällä ja pyöristä. Saat niin monta opintopistettä, vähintään yhden, ja menetät yhden motivaation. Heitä sitten noppaa: tuloksella 1–3 menetät toisenkin motivaation tai sen puutteessa opintopisteen. Ilman motivaatiota ei pääse töihin.",
          home: "Saat yhden motivaation.",
          dronk: "Kaikki dronkkaajat heittävät noppaa, ja suurimman heittänyt saa kaksi motivaatiota. Kärjessä tasoissa olevat heittävät uudelleen, kunnes voittaja löytyy. Yksin dronkkaava voittaa heittämättä.",
        },
        { ruling: "I2", text: "Puolikkaat pyöristetään ylöspäin: 5 ÷ 2 on 3." },
        { ruling: "I3", text: "Motivaation putoaminen nollaan ei itsessään maksa mitään. Opintopiste lähtee vain, jos heitto on 1–3 eikä motivaatiota ole vietäväksi." },
        { ruling: "I4", text: "Ensin ratkaistaan työt, sitten dronk ja lopuksi koti, kukin istumajärjestyksessä." },
      ],
      [
        "Esimerkkejä",
        {
          table: [
            ["Motivaatio", "Vuoro", "Tulos"],
            ["5", "Töissä kaksin, heitto 4", "+3 op, motivaatio 4"],
            ["3", "Töissä yksin, heitto 2", "+3 op, motivaatio 1"],
            ["1", "Töissä neljä, heitto 3", "+1 − 1 op, motivaatio 0"],
            ["4", "Dronk yksin", "+1 op, motivaatio 5"],
          ],
        },
      ],
      [
        "Pelin loppu",
        "Kymmenennen vuoron jälkeen motivaatio lisätään opintopisteisiin, ja suurin summa voittaa. Tasapisteissä voittaa se, jolla on enemmän motivaatiota. Jos sekin on tasan, sija jaetaan.",
        { ruling: "I5", text: "Jos aikasi loppuu, jäät kotiin. Samoin tekee luovuttaneen, saapumatta jääneen tai poissa olevan sijainen. Ne, joiden paikalla on lopussa sijainen, jakavat viimeisen sijan pisteistään riippumatta." },
      ],
    ],
  },
});
