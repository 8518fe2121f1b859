// The table's keys.
import { steerMap } from "../../src/render/page/camera.js";
import { element, isTaken } from "../../src/render/page/dom.js";
import { steerReplay } from "../../src/render/page/replay.js";
import { closeHistory, isInHistory, openHistory } from "./history.js";
import { switchSound } from "./menu.js";
import { give, pressOf, table } from "./table.js";

/** @import {Input, Screen} from "./protocol.js" */

export const KEY_GUIDE = [
  ["Arrows", "Move the cursor, a unit or the marker, or choose and turn a ring"],
  ["Enter, Space", "Pick; confirm when there is nothing more to pick"],
  ["N, B", "The next choice or unit, or the one before"],
  ["C", "Confirm"],
  ["U, R", "Undo a step, or restart the move"],
  ["Esc", "Let go, or go back"],
  ["T", "Try out moves"],
  [", and .", "A turn earlier or later"],
  ["P", "Pause the clock"],
  ["Shift+arrows, +, -, 0", "Scroll the map, zoom, or see all of it"],
  ["F, H, M, ?", "Flip, history, mute, rules"],
];

/** @type {Record<string, Input>} */
const KEY_INPUTS = {
  ArrowLeft: { arrow: "left" },
  ArrowRight: { arrow: "right" },
  ArrowUp: { arrow: "up" },
  ArrowDown: { arrow: "down" },
  Escape: "cancel",
  Backspace: "undo",
  u: "undo",
  r: "restart",
  n: "next",
  b: "previous",
  c: "confirm",
  f: "flip",
  t: "try",
  p: "pause",
  ",": "earlier",
  ".": "later",
};

/** @type {(key: string, screen: Screen) => Input | undefined} */
function inputOfKey(key, { keys, clock }) {
  if (key === " " && clock?.paused) return "pause";
  if (key === "Enter" || key === " ") return keys.some(({ input }) => input === "pick") ? "pick" : "confirm";
  return KEY_INPUTS[key];
}

/** @param {KeyboardEvent} event */
export function onTableKey(event) {
  if (element("table").hidden || !table.screen || isTaken(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "m") return switchSound();
  if (key === "?") return element("help").click();
  if (isInHistory()) return key === "Escape" || key === "h" ? closeHistory() : steerReplay(event);
  if (key === "h") return openHistory();
  // With the focus on the words, the arrows scroll them.
  if (event.target === element("notes") && key.startsWith("Arrow")) return;
  const isForMap = steerMap(event, table.screen.cursor === null);
  const input = isForMap ? undefined : inputOfKey(key, table.screen);
  if (isForMap || input) event.preventDefault();
  if (input) return give(input, pressOf(event));
}
