// Lights the cells that the engine says can be picked, and names them for a screen reader.
import { element, makeSvg } from "../../src/render/page/dom.js";
import { occupantsOf, places } from "../../src/render/page/stage.js";

/** @import {Scene} from "../../src/render/page/script.js" */
/** @import {Attack, RingTurn, Screen} from "./protocol.js" */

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

/** @type {(turn: RingTurn, isBarred: boolean) => SVGElement} An arrow along the ring's rim, from the top. */
function wayRound({ top, clockwise }, isBarred) {
  const [x, y] = placesNamed(top)[0];
  const r = Math.hypot(x, y) + 45;
  const [from, to] = [30 / r, 260 / r];
  const at = (/** @type {number} */ angle) => `${r * Math.sin(angle)} ${-r * Math.cos(angle)}`;
  /** @type {(angle: number, ...shapes: SVGElement[]) => SVGElement} */
  const along = (angle, ...shapes) =>
    makeSvg("g", { transform: `translate(${at(angle)}) rotate(${(angle * 180) / Math.PI})` }, ...shapes);
  const arrow = (/** @type {string} */ kind) =>
    makeSvg(
      "g",
      { class: kind },
      makeSvg("path", { d: `M${at(from)}A${r} ${r} 0 0 1 ${at(to)}` }),
      along(to, makeSvg("path", { d: "M-24-22 0 0-24 22" })),
    );
  return makeSvg(
    "g",
    { class: isBarred ? "way barred" : "way", transform: !clockwise && "scale(-1 1)" },
    arrow("casing"),
    arrow("line"),
    isBarred &&
      along(
        (from + to) / 2,
        makeSvg("circle", { r: 34 }),
        makeSvg("path", { class: "sign", d: "M-18 0H18" }),
      ),
  );
}

/** @param {Screen} screen */
function waysRound({ controls, cursor, barred, draft }) {
  if (controls !== "dial" || !cursor || draft) return [];
  const ways = [true, false].map((clockwise) => ({ top: cursor, clockwise }));
  const open = ways.filter(({ top, clockwise }) => top !== barred?.top || clockwise !== barred.clockwise);
  return [...open.map((way) => wayRound(way, false)), ...(barred ? [wayRound(barred, true)] : [])];
}

/** @param {Attack} attack */
function orderedAttack({ from, to, percent }) {
  const [[x, y], [toX, toY]] = [from, to].map((cell) => placesNamed(cell)[0]);
  const transform = `rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
  const arrow = makeSvg("path", { transform, d: "M-82-11H-54V-27L-18 0-54 27V11H-82Z" });
  const node = onCell(to, "ordered", arrow, makeSvg("text", { y: 44 }, `${percent}%`));
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", `${from} attacks ${to}, ${percent}% to win`);
  return node;
}

/** @param {string[]} cells */
function fade(cells) {
  for (const piece of element("pieces").children) {
    piece.classList.toggle("faded", cells.includes(piece.getAttribute("data-at") ?? ""));
  }
}

export function clearHighlights() {
  element("glow").replaceChildren();
  element("choices").replaceChildren();
  fade([]);
}

/** @type {(screen: Screen, scene: Scene, outline: string) => void} */
export function showHighlights(screen, scene, outline) {
  const { controls, cursor, chosen, lit, other_ways, pickable, must_capture, odds } = screen;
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
      !isHeld && makeSvg("circle", { r: kind === "pickable" ? 8 : 17 }),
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
  const unchosen = pickable.filter((cell) => !chosen.includes(cell));
  const forced = must_capture ? pickable.map((cell) => onCell(cell, "forced", edge())) : [];
  element("glow").replaceChildren(...glow, ...forced);
  element("choices").classList.toggle("must-capture", must_capture);
  fade(screen.faded);
  element("choices").replaceChildren(
    ...unchosen.map((cell) =>
      choice(cell, isDial ? "unlit" : "pickable", isDial ? "choose this ring" : "pick"),
    ),
    ...other_ways.map((cell) => choice(cell, "other", "go here instead")),
    ...screen.attacks.map(orderedAttack),
    ...waysRound(screen),
    ...lit.map((cell) => choice(cell, "lit", "go here")),
    ...(cursor && !isDial ? [onCell(cursor, "cursor", edge())] : []),
  );
}
