// Draws a board, and shows scenes on it.
import { pointCameraAt } from "./camera.js";
import { element, make, makeSvg, setText } from "./dom.js";
import { copyOf, emblemOf } from "./emblems.js";
import { showPanels } from "./players.js";
import { keyOf } from "./script.js";

/** @import {Board, Line, Place, Props, Scene, Sprite} from "./script.js" */

/** @type {Place[]} The board's cells, and then the places off it. */
export const places = [];
/** @type {Map<string, SVGElement>} The node of each sprite that is shown. */
export const nodes = new Map();
let cellCount = 0;

/** @param {Board} board Its markup is the renderer's own, in which all text is escaped. */
export function setBoard(board) {
  for (const id of ["ground", "scene"]) element(id).setAttribute("viewBox", board.area.join(" "));
  for (const id of ["drawings", "marks", "fixtures", "pieces"]) element(id).replaceChildren();
  element("terrain").innerHTML = board.ground;
  element("coordinates").innerHTML = board.coordinates;
  places.splice(0, places.length, ...board.places);
  cellCount = board.places.filter(([, , , , cell]) => cell).length;
  nodes.clear();
  showPanels([]);
  pointCameraAt(board);
}

/** @param {Props} props */
export function addProps({ drawings, outside }) {
  const shelf = element("drawings");
  const added = makeSvg("g");
  added.innerHTML = drawings.slice(shelf.childElementCount).join("");
  shelf.append(...added.children);
  places.splice(cellCount, places.length, ...outside);
}

/** @param {Sprite} sprite */
export function nodeOf([layer, place, drawing]) {
  const [x, y, tilt, , cell] = places[place];
  const node = makeSvg("g", { "data-at": cell }, copyOf(drawing));
  node.style.transform = `translate(${x}px, ${y}px) rotate(${layer === "fixtures" ? tilt : 0}deg)`;
  return node;
}

/** @param {Line} line */
export function lineOf([emblem, text]) {
  return make("li", { class: emblem === null && "remark" }, emblemOf(emblem), text);
}

/** @param {Scene} scene */
export function show({ sprites, panels }) {
  const wanted = new Map(sprites.map((sprite) => [keyOf(sprite), sprite]));
  for (const [key, node] of nodes) {
    if (!wanted.has(key)) {
      node.remove();
      nodes.delete(key);
    }
  }
  for (const [key, sprite] of wanted) {
    if (!nodes.has(key)) nodes.set(key, element(sprite[0]).appendChild(nodeOf(sprite)));
  }
  showPanels(panels);
}

/**
 * What stands on each cell, in words.
 * @param {Scene} scene
 * @returns {[cell: string, name: string][]}
 */
export function occupantsOf({ sprites }) {
  return sprites.flatMap(([layer, place, drawing]) => {
    const cell = places[place][4];
    const name = element(`d${drawing}`).getAttribute("aria-label");
    return layer !== "marks" && cell && name ? [[cell, name.replace(/(?<=[a-z])-/, " ")]] : [];
  });
}

/**
 * Tells a screen reader where everything stands.
 * @param {Scene} scene
 */
export function describe(scene) {
  /** @type {Map<string, string[]>} */
  const cells = new Map();
  for (const [cell, name] of occupantsOf(scene).sort()) cells.set(name, [...(cells.get(name) ?? []), cell]);
  const lines = [...cells].map(([name, where]) => `${name}: ${where.join(", ")}.`);
  setText(element("contents"), lines.join(" ") || "The board is empty.");
}
