// The buttons of a move. The engine gives each a place, which it keeps, greyed, while it cannot be used.
import { icon } from "./icons.js";
import { give } from "./table.js";
import { button, capitalised } from "./widgets.js";

/** @import {Input, Slot} from "./protocol.js" */

/** The buttons that need no words. */
const WORDLESS = ["undo", "restart", "earlier", "later", "left", "right"];

/** @param {Input} input */
export const nameOf = (input) => (typeof input === "string" ? input : String(Object.values(input)[0]));

/** @param {Slot} slot */
export function slotButton({ input, label, is_enabled, tone }) {
  const name = nameOf(input);
  const words = capitalised(label);
  const attributes = { class: `slot ${tone}`, "data-name": name, disabled: !is_enabled };
  const asIcon = { ...attributes, class: "slot icon", "aria-label": words, title: words };
  const press = (/** @type {MouseEvent} */ event) => give(input, event);
  return WORDLESS.includes(name) ? button(icon(name), press, asIcon) : button(words, press, attributes);
}
