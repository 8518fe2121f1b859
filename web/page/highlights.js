// Lights the cells that the engine says can be picked, and names them for a screen reader.
import { element, makeSvg } from "../../src/render/page/dom.js";
import { occupantsOf, places } from "../../src/render/page/stage.js";

/** @import {Scene} from "../../src/render/page/script.js" */
/** @import {Screen} from "./protocol.js" */

/** How far from a cell's centre a tap still means it. A cell is 100 wide. */
const REACH = 80;

/** @param {string | null} cell */
export const placesNamed = (cell) => places.filter((place) => cell !== null && place[4] === cell);

/** @param {[number, number]} point */
export function cellAt([x, y]) {
  const distances = places.map((place) => (place[4] ? Math.hypot(place[0] - x, place[1] - y) : Infinity));
  const least = Math.min(...distances);
  return least <= REACH ? places[distances.indexOf(least)][4] : null;
}

/** @type {(cell: string, kind: string, ...shapes: (Node | false)[]) => SVGElement} */
function onCell(cell, kind, ...shapes) {
  const [x, y] = placesNamed(cell)[0];
  return makeSvg("g", { class: kind, transform: `translate(${x} ${y})` }, ...shapes);
}

/** @param {string} cell One of the ring's. */
function ringThrough(cell) {
  const [x, y] = placesNamed(cell)[0];
  const edges = [-45, 45].map((offset) => makeSvg("circle", { r: Math.hypot(x, y) + offset }));
  return makeSvg("g", { class: "ring" }, makeSvg("circle", { class: "band", r: Math.hypot(x, y) }), ...edges);
}

export function clearHighlights() {
  element("glow").replaceChildren();
  element("choices").replaceChildren();
}

/** @type {(screen: Screen, scene: Scene, outline: string) => void} */
export function showHighlights({ controls, cursor, chosen, lit, pickable, odds }, scene, outline) {
  const occupants = new Map(occupantsOf(scene));
  const edge = () => makeSvg("path", { d: outline });
  const isDial = controls === "dial";

  /** @type {(cell: string, kind: string, meaning: string) => SVGElement} */
  const choice = (cell, kind, meaning) => {
    const chance = odds.find((attack) => attack.cell === cell)?.percent;
    const isHeld = occupants.has(cell);
    const node = onCell(
      cell,
      `${kind} ${isHeld ? "held" : "free"} ${chance === undefined ? "" : "attack"}`,
      edge(),
      !isHeld && makeSvg("circle", { r: kind === "lit" ? 17 : 8 }),
      chance !== undefined && makeSvg("text", { y: 44 }, `${chance}%`),
    );
    const label = [cell, occupants.get(cell), chance === undefined ? meaning : `attack, ${chance}% to win`];
    node.setAttribute("role", "button");
    node.setAttribute("aria-label", label.filter(Boolean).join(", "));
    node.dataset.cell = cell;
    return node;
  };

  const glow = isDial
    ? cursor
      ? [ringThrough(cursor)]
      : []
    : chosen.map((cell) => onCell(cell, "chosen", edge()));
  element("glow").replaceChildren(...glow);
  element("choices").replaceChildren(
    ...pickable.map((cell) =>
      choice(cell, isDial ? "unlit" : "pickable", isDial ? "choose this ring" : "pick"),
    ),
    ...lit.map((cell) => choice(cell, "lit", "go here")),
    ...(cursor && !isDial ? [onCell(cursor, "cursor", edge())] : []),
  );
}
