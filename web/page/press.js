// How and when an input was given, from which the engine tells a player's answer from a slip.

/** @import {Press} from "./protocol.js" */

/** The engine measures a pointer in about the size of a letter. */
const PIXELS_A_LETTER = 16;

/** A key that is held on a button clicks it, and the click does not say so. */
let isKeyHeld = false;
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  document.addEventListener(type, (event) => (isKeyHeld = event.repeat), { capture: true });
}

/** @type {(event: MouseEvent | KeyboardEvent) => Press} */
export function pressOf(event) {
  const at = event.timeStamp;
  if (event instanceof KeyboardEvent) return { at, held: event.repeat };
  if (event.type === "click" && event.detail === 0) return { at, held: isKeyHeld };
  const [x, y] = [event.clientX, event.clientY].map((pixels) => Math.round(pixels / PIXELS_A_LETTER));
  return { at, held: false, point: [x, y] };
}
