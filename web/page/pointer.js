// Taps and drags on the board, as inputs.
import { setUpCamera } from "../../src/render/page/camera.js";
import { element } from "../../src/render/page/dom.js";
import { cellAt } from "./highlights.js";
import { give } from "./table.js";

/** A screen reader may send a click after its tap, or in place of one. */
const ECHO_OF_TAP = 500;
let tappedAt = -Infinity;

setUpCamera((point, event) => {
  const cell = cellAt(point);
  tappedAt = event.timeStamp;
  if (cell) give({ cell }, event);
});

element("choices").addEventListener("click", (event) => {
  const cell = /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell");
  if (cell && event.detail === 0 && event.timeStamp - tappedAt > ECHO_OF_TAP) give({ cell }, event);
});
