// Finding and making elements. Whatever is given as a string stays text.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** @param {string} id An element that the page always has. */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes One that is false or missing is left out.
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) node.setAttribute(name, "");
    else if (value || value === 0) node.setAttribute(name, String(value));
  }
  setChildren(node, children);
  return node;
}

/** @type {(node: Element, children: Child[]) => void} */
export function setChildren(node, children) {
  node.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function makeSvg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** @type {(node: Element, text: string) => void} A screen reader repeats a status whenever it is written. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Whether a key is meant for the control that has the focus, or for the browser, and is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return true;
  if (target.closest("dialog, textarea, select, input:not([type=range])")) return true;
  return [" ", "Enter"].includes(event.key) && target.closest("button, summary, a") !== null;
}
