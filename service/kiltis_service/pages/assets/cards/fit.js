// The size of type at which a name fits its place on a card. Lengths are in tenths of the card's width.

const SMALLEST = 0.42;
const STEP = 0.02;
const LINE_HEIGHT = 1.05;
const MEASURED_AT = 100;

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/**
 * The style for a `.fitted` element: `--fits` is the size at which the text fits, and `--unbroken` the one at which
 * its longest word fits on a line.
 * @param {string} text
 * @param {{ width: number, height: number, largest: number }} place
 */
export function fitted(text, { width, height, largest }) {
  const words = text.replaceAll("-", "- ").trim().split(/\s+/).map(widthOf);
  let size = largest;
  while (size > SMALLEST && linesOf(words, width / size) * size * LINE_HEIGHT > height) size -= STEP;
  return { "--fits": size.toFixed(2), "--unbroken": Math.min(largest, width / Math.max(...words)).toFixed(2) };
}

/**
 * @param {number[]} words Their widths.
 * @param {number} width
 */
function linesOf(words, width) {
  const space = widthOf(" ");
  let [lines, used] = [0, Infinity];
  for (const word of words) {
    if (used + space + word <= width) used += space + word;
    else {
      // A word that is broken leaves part of a letter's room on each line.
      const room = word > width ? width - 0.5 : width;
      lines += Math.ceil(word / room);
      used = word % room;
    }
  }
  return lines;
}

/** @param {string} text */
function widthOf(text) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    ruler.font = `800 ${MEASURED_AT}px ${getComputedStyle(document.documentElement).getPropertyValue("--display")}`;
  }
  return ruler.measureText(text).width / MEASURED_AT;
}
