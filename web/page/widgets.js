// Buttons, the dialog and the screens.
import { element, make, setChildren, setText } from "../../src/render/page/dom.js";
import { addCover, noteCover } from "./back.js";
import { messenger, Refusal } from "./engine.js";
import { icon } from "./icons.js";

/** @import {Attributes, Child} from "../../src/render/page/dom.js" */

/** A file is read whole, into the memory of what may be a phone. */
const LARGEST_FILE = 64 << 20;
const TOAST_TIME = 4000;
let toastTimer = 0;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(svg: string) => HTMLElement} */
export const picture = (svg) =>
  Object.assign(make("img"), { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });

/** @type {(content: Child | Child[], onPress: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLElement} */
export function button(content, onPress, attributes = {}) {
  const node = make("button", attributes, ...[content].flat());
  node.addEventListener("click", onPress);
  return node;
}

/**
 * Draws something anew, and gives the focus back to the control of the same `data-name`.
 * @type {(node: HTMLElement, children: Child[], fallback?: HTMLElement) => void}
 */
export function redraw(node, children, fallback) {
  const focused = node.contains(document.activeElement) && document.activeElement?.getAttribute("data-name");
  setChildren(node, children);
  if (focused === false) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    node.querySelectorAll("[data-name]:not(:disabled)")
  );
  ([...controls].find((control) => control.dataset.name === focused) ?? fallback)?.focus({
    preventScroll: true,
  });
}

/** @type {(name: string, title: string) => void} A screen is a `main` of page.html, and is named by its id. */
export function showScreen(name, title) {
  document.title = title;
  const hadFocus = document.activeElement?.closest("main, dialog");
  const isNew = element(name).hidden;
  if (isNew) scrollTo(0, 0);
  document.querySelectorAll("main").forEach((screen) => (screen.hidden = screen.id !== name));
  // What had the focus is hidden now, and the keyboard would have nowhere to go on from.
  if (isNew && hadFocus) element(name).querySelector("button")?.focus({ preventScroll: true });
}

export const dialog = () => /** @type {HTMLDialogElement} */ (element("dialog"));

/** @type {(title: string, ...children: Child[]) => void} */
export function openDialog(title, ...children) {
  const close = button(icon("close"), () => dialog().close(), {
    class: "quiet",
    "aria-label": "Close",
  });
  const body = make(
    "div",
    { class: "body", tabindex: 0, role: "group", "aria-labelledby": "dialog-title" },
    ...children,
  );
  setChildren(dialog(), [
    make("div", { class: "bar" }, make("h2", { id: "dialog-title" }, title), close),
    body,
  ]);
  if (!dialog().open) dialog().showModal();
  noteCover();
  /** @type {HTMLElement} */ (body.querySelector("[autofocus]") ?? close).focus();
  dialog().dispatchEvent(new Event("open"));
}

/** @param {string} text */
export function toast(text) {
  setText(element("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(element("toast"), ""), TOAST_TIME);
}

/**
 * One field and its button. A refusal is shown beside the field, which keeps what was typed.
 * @type {(label: string, field: HTMLInputElement, action: string, onSubmit: (value: string) => unknown) => HTMLElement}
 */
export function fieldForm(label, field, action, onSubmit) {
  const trouble = make("p", { class: "trouble", role: "alert" });
  const submit = make("button", { class: "primary" }, action);
  const form = make("form", {}, make("label", { for: field.id }, label), field, trouble, submit);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    setText(trouble, "");
    try {
      await onSubmit(field.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(trouble, error.message);
    }
  });
  return form;
}

/** @param {File} file */
export async function bytesOf(file) {
  const refusal = (/** @type {string} */ text) => new Refusal({ kind: "file", text });
  if (file.size > LARGEST_FILE)
    throw refusal("That file is larger than 64 MiB. Give just the message with the game.");
  const content = await file
    .arrayBuffer()
    .catch(() => Promise.reject(refusal(`${file.name} is not a file that can be read.`)));
  return new Uint8Array(content);
}

/** @type {(label: string, onFile: (bytes: Uint8Array) => unknown) => HTMLElement} */
export function fileButton(label, onFile) {
  const chooser = make("input", { type: "file", hidden: true });
  /** @param {File[]} chosen */
  async function take([file]) {
    chooser.value = "";
    if (file) await onFile(await bytesOf(file));
  }
  chooser.addEventListener("change", () => take([...(chooser.files ?? [])]));
  return make(
    "span",
    { class: "chooser" },
    button(label, () => (messenger ? messenger.importFiles({}).then(take) : chooser.click())),
    chooser,
  );
}

addCover({ isOpen: () => dialog().open, close: () => dialog().close() });
dialog().addEventListener("click", (event) => event.target === dialog() && dialog().close());
