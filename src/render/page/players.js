// A bar for each side, with who plays it, its score and whether it is to move.
import { element, make, setChildren } from "./dom.js";
import { emblemOf } from "./emblems.js";

/** @import {Panel} from "./script.js" */
/** @typedef {{side: number, name?: string, is_near: boolean, turn?: string | null}} Sitter */

const bars = {
  /** @type {Sitter[]} */
  sitters: [
    { side: 0, is_near: true },
    { side: 1, is_near: false },
  ],
  /** @type {Panel[]} */
  panels: [],
  /** What was last drawn. A scene is shown for each step of an animation, and seldom changes these. */
  drawn: "",
};

/** @type {(sitter: Sitter, panel?: Panel) => (Node | string | null | undefined | false)[]} */
function barOf({ name, turn }, panel) {
  const [emblem = null, text, , score] = panel ?? [];
  const title = name ?? score?.name;
  const side = title?.toLowerCase() !== score?.name && score?.name;
  const detail = score ? [side, score.detail].filter(Boolean).join(", ") : text;
  if (!title && !detail) return [];
  const headline = make(
    "span",
    { class: "name" },
    make("b", { class: !name && "side" }, title),
    turn && make("span", { class: "turn" }, turn),
  );
  return [
    emblemOf(emblem),
    make("span", { class: "who" }, headline, make("small", {}, detail)),
    score &&
      make("span", { class: "score" }, make("b", {}, String(score.amount)), make("small", {}, score.unit)),
  ];
}

function drawBars() {
  const { sitters, panels } = bars;
  const wanted = JSON.stringify([sitters, panels]);
  if (wanted === bars.drawn) return;
  bars.drawn = wanted;
  const inBars = sitters.map(({ side }) => panels.find((panel) => panel[2] === side));
  for (const id of ["far", "near"]) {
    const index = sitters.findIndex(({ is_near }) => is_near === (id === "near"));
    setChildren(element(id), index < 0 ? [] : barOf(sitters[index], inBars[index]));
    element(id).classList.toggle("active", Boolean(sitters[index]?.turn));
  }
  const remarks = panels.filter((panel) => !inBars.includes(panel) && !panel[4]);
  element("remarks").replaceChildren(...remarks.map(([, text]) => make("span", {}, text)));
}

/** @param {Panel[]} panels */
export function showPanels(panels) {
  bars.panels = panels;
  drawBars();
}

/** @param {Sitter[]} sitters One with no name goes by its side's. */
export function showSitters(sitters) {
  bars.sitters = sitters;
  drawBars();
}
