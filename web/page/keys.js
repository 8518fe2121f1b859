// The table's keys. rules.js has the guide to them.
import { steerMap } from "../../src/render/page/camera.js";
import { element, isTaken } from "../../src/render/page/dom.js";
import { steerReplay } from "../../src/render/page/replay.js";
import { focusBoard } from "./focus.js";
import { isInHistory, openHistory } from "./history.js";
import { switchSound } from "./muting.js";
import { give, isBoardLent, returnBoard, shownGame } from "./table.js";

/** @import {Input, Screen} from "./protocol.js" */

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
  z: "take_back",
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
function onTableKey(event) {
  const screen = shownGame()?.screen;
  if (!screen || isTaken(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "m") return switchSound();
  if (key === "?") return element("help").click();
  if (isBoardLent() && key === "Escape") return returnBoard();
  if (isInHistory()) return key === "h" ? returnBoard() : steerReplay(event);
  if (isBoardLent()) return;
  if (key === "h") return openHistory();
  // With the focus on the words, the arrows scroll them.
  if (/** @type {Element} */ (event.target).matches("#notes, #moves") && key.startsWith("Arrow")) return;
  const isForMap = steerMap(event, screen.cursor === null);
  const input = isForMap ? undefined : inputOfKey(key, screen);
  if (isForMap || input) event.preventDefault();
  if (!input) return;
  // Enter is for the board again, and not for a button that was used before.
  focusBoard();
  return give(input, event);
}

document.addEventListener("keydown", onTableKey);
// The cursor shows as soon as Tab has brought the focus, and not only once it has moved.
document.addEventListener(
  "keyup",
  ({ key }) => key === "Tab" && element("table").classList.add("by-keyboard"),
);
