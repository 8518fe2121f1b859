// The board's drawings, for use on it and in a line of text.
import { element, makeSvg } from "./dom.js";

/**
 * A copy of a drawing. A `use` element would hide its limbs from the style sheet.
 * @param {number} drawing
 */
export function copyOf(drawing) {
  const copy = /** @type {SVGElement} */ (element(`d${drawing}`).cloneNode(true));
  copy.removeAttribute("id");
  return copy;
}

/** @param {number | null} drawing */
export function emblemOf(drawing) {
  if (drawing === null) return null;
  return makeSvg(
    "svg",
    { class: "emblem", viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    copyOf(drawing),
  );
}
