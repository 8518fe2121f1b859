// The dice of a fight, in a strip that the camera keeps the fighters clear of.
import { element, make } from "./dom.js";
import { emblemOf } from "./emblems.js";
import { reducedMotion, wait } from "./motion.js";
import { sounds } from "./sound.js";

/** The pips of each face of a die, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A fighter, its die and their sum.
 * @type {(emblem: number | null, value: number, face: number, total: string) => HTMLElement}
 */
function throwOf(emblem, value, face, total) {
  const spots = Array.from({ length: 9 }, (_, spot) =>
    make("i", { class: PIPS[face - 1]?.includes(spot) && "pip" }),
  );
  const die = make("span", { class: "die", role: "img", "aria-label": face }, ...spots);
  return make("p", {}, emblemOf(emblem), `${value} +`, die, "=", make("b", {}, total));
}

/** @type {(emblems: (number | null)[], values: number[], faces: number[]) => Promise<void>} */
export async function throwDice(emblems, values, faces) {
  const dice = element("dice");
  sounds.dice();
  dice.hidden = false;
  dice.setAttribute("aria-busy", "true");
  for (const tumble of reducedMotion.matches ? [] : [2, 5, 1, 4, 3]) {
    dice.replaceChildren(
      ...faces.map((face, n) => throwOf(emblems[n], values[n], ((face + tumble) % 6) + 1, "?")),
    );
    await wait(70);
  }
  const totals = faces.map((face, n) => values[n] + face);
  const lines = faces.map((face, n) => throwOf(emblems[n], values[n], face, String(totals[n])));
  lines.forEach((line, n) => line.classList.toggle("higher", totals[n] > totals[1 - n]));
  dice.replaceChildren(...lines);
  dice.removeAttribute("aria-busy");
}

export function hideDice() {
  element("dice").hidden = true;
}
