// A game's rules, in a dialog.
import { element, make } from "../../src/render/page/dom.js";
import { lineOf } from "../../src/render/page/stage.js";
import { ask } from "./engine.js";
import { boardLegend, shownGame } from "./table.js";
import { openDialog, picture } from "./widgets.js";

/** @import {Line} from "../../src/render/page/script.js" */

const KEY_GUIDE = [
  ["Arrows", "Move the cursor, a unit or the marker, or choose and turn a ring"],
  ["Enter, Space", "Pick; confirm when there is nothing more to pick"],
  ["N, B", "The next choice or unit, or the one before"],
  ["C", "Confirm"],
  ["U, R", "Undo a step, or restart the move"],
  ["Z", "Take back your last move"],
  ["Esc", "Let go, or go back"],
  ["T", "Try out moves"],
  [", and .", "A turn earlier or later"],
  ["P", "Pause the clock"],
  ["Shift+arrows, +, -, 0", "Scroll the map, zoom, or see all of it"],
  ["F, H, M, ?", "Flip, history, mute, rules"],
];

/** @type {(game: string, title: string, brief: string, legend?: Line[]) => Promise<void>} */
export async function openRules(game, title, brief, legend) {
  const { steps, finer_points } = await ask("rules", { game });
  const items = steps.map(([text, svg]) => make("li", {}, make("p", {}, text), picture(svg)));
  const points = make("ul", { id: "finer-points" }, ...finer_points.map((text) => make("li", {}, text)));
  const keys = KEY_GUIDE.flatMap(([key, meaning]) => [make("dt", {}, key), make("dd", {}, meaning)]);
  openDialog(
    title,
    make("p", {}, brief),
    make("ol", { id: "steps" }, ...items),
    legend && make("ul", { id: "legend", "aria-label": "Pieces and marks" }, ...legend.map(lineOf)),
    make("details", {}, make("summary", {}, "More rules"), points),
    legend && make("details", {}, make("summary", {}, "Playing by keyboard"), make("dl", {}, ...keys)),
  );
}

element("help").addEventListener("click", () => {
  const shown = shownGame();
  if (shown) openRules(shown.facts.game, shown.screen.title, shown.facts.brief, boardLegend());
});
