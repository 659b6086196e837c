// A face for every fuksi of any deck, always the same for the same id.

import { svg } from "../../shared/dom.js";

const SKINS = ["#fbd9bd", "#f3c19d", "#dfa377", "#b87a50", "#855336"];
const HAIR_COLOURS = ["#2a2028", "#5b3a22", "#e2b34f", "#b4491f", "#efe0b4", "#8a5a2b", "#2a2028", "#3f8fb0"];
const HAIRCUTS = [
  { front: "M33 29c-2-15 7-20 17-20s19 5 17 20c-3-5-5-8-6-11-7 4-16 4-23 2-2 3-4 6-5 9z" },
  { front: "M33 28c0-13 7-19 17-19s17 6 17 19c-8-1-14-5-17-11-3 6-9 10-17 11z", back: "M31 28c0-25 38-25 38 0l2 24H29z" },
  { front: "M33 27l-2-11 6 1 1-9 6 4 6-7 5 7 7-4 1 9 6-1-2 11-5-7H38z" },
  { front: "M33 26c0-12 7-17 17-17s17 5 17 17c-9-6-25-6-34 0z", back: "M42 9a8 8 0 1016 0 8 8 0 10-16 0z" },
  { front: "M34 24c2-15 30-15 32 0-9-5-23-5-32 0z", back: "M30 35a9 9 0 01-1-15 11 11 0 0112-13 13 13 0 0118 0 11 11 0 0112 13 9 9 0 01-1 15z" },
  { front: "M33 24c1-20 33-20 34 0z", back: "M30 27c0-25 40-25 40 0v15H30z" },
];
const MOUTHS = ["M44 38q6 6 12 0", "M45 39q6 3 10-1", "M44 37q6 9 12 0z", "M46 40h8"];
const GLASSES = "M38 30a5 5 0 1010 0 5 5 0 10-10 0M52 30a5 5 0 1010 0 5 5 0 10-10 0M48 29h4";
const INK = "#1d1a26";

export function portrait(id) {
  const pick = chooser(id);
  const [skin, hair, cut, mouth] = [SKINS, HAIR_COLOURS, HAIRCUTS, MOUTHS].map(pick);
  const lines = mouth + pick(["", "", GLASSES]);
  return svg(
    "svg.card-art",
    { viewBox: "0 0 100 64", preserveAspectRatio: "xMidYMax meet", "aria-hidden": true },
    svg("path", { d: cut.back ?? "", fill: hair }),
    svg("path", { d: "M22 64c1-12 12-16 28-16s27 4 28 16z", fill: "currentColor" }),
    svg("path", { d: "M43 44h14v5l-7 7-7-7z", fill: skin }),
    svg("path", { d: "M29 57l8-2 1.5 6-8 2z", fill: "#f4b731" }),
    svg("circle", { cx: 66, cy: 59, r: 3.5, fill: "#fffdf6" }),
    svg("ellipse", { cx: 50, cy: 29, rx: 16, ry: 18, fill: skin }),
    svg("path", { d: cut.front, fill: hair }),
    svg("path", { d: "M43 30h.01M57 30h.01", stroke: INK, "stroke-width": 3.6, "stroke-linecap": "round" }),
    svg("path", { d: lines, fill: "none", stroke: INK, "stroke-width": 1.5, "stroke-linecap": "round", "stroke-linejoin": "round" }),
  );
}

function chooser(id) {
  let state = [...id].reduce((sum, character) => Math.imul(sum, 31) + character.codePointAt(0), 7);
  return (options) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1;
    return options[(state >>> 12) % options.length];
  };
}
