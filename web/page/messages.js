// Messages in and out: a paste, a dropped file, and the reply to share or copy.
import { make } from "../../src/render/page/dom.js";
import { pushAddress } from "./back.js";
import { offerToRestore } from "./backup.js";
import { ask, isHosted, Refusal } from "./engine.js";
import { addRoute, goHome } from "./routes.js";
import { sitDown } from "./table.js";
import { button, bytesOf, dialog, fileButton, openDialog, toast } from "./widgets.js";

/** @import {Facts} from "./protocol.js" */

/** @param {Uint8Array | string} message */
export async function openMessage(message, isInAddress = false) {
  const bytes = typeof message === "string" ? new TextEncoder().encode(message) : message;
  try {
    const table = await ask("receive", {}, bytes);
    dialog().close();
    if (!isInAddress) pushAddress("");
    sitDown(table);
  } catch (error) {
    const kind = error instanceof Refusal && error.kind;
    if (kind === "backup") return offerToRestore(bytes);
    if (kind !== "several-games") throw error;
    const report = await ask("import", {}, bytes);
    await goHome();
    openDialog("Several games", ...report.map(({ text }) => make("p", {}, text)));
  }
}

export function openInbox() {
  const field = make("textarea", {
    id: "inbox",
    rows: 4,
    autofocus: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const label = "Paste your friend's whole message here. The words round the game do no harm.";
  openDialog(
    "Open a message",
    make("label", { for: "inbox" }, label),
    field,
    make(
      "div",
      { class: "choices" },
      button("Open", () => openMessage(field.value), { class: "primary" }),
      fileButton("Choose a saved mail", openMessage),
    ),
  );
}

/** @param {DataTransfer} transfer */
async function openTransfer(transfer) {
  const file = transfer.files[0];
  await openMessage(file ? await bytesOf(file) : transfer.getData("text/plain"));
}

/** @param {Facts} facts */
const messageOf = (facts) => (isHosted ? facts.link : facts.text);

/** A phone has a sheet of chats to share to. At a desk, people expect the clipboard. */
export const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** @param {string} text */
async function copy(text) {
  await navigator.clipboard.writeText(text);
  dialog().close();
  toast("Copied. Paste it into your chat or mail.");
}

/** @param {Facts} facts */
export async function sendReply(facts) {
  try {
    await (canShare() ? navigator.share({ text: messageOf(facts) }) : copy(messageOf(facts)));
  } catch (error) {
    const hasDeclined = error instanceof DOMException && error.name === "AbortError";
    if (!hasDeclined) openOutbox(facts);
  }
}

/** @param {Facts} facts */
export function openOutbox(facts) {
  const field = make("textarea", { id: "outbox", rows: 5, readonly: true }, messageOf(facts));
  field.addEventListener("focus", () => field.select());
  /** @type {(label: string, text: string) => HTMLElement} */
  const copyButton = (label, text) =>
    button(label, () =>
      copy(text).catch(() => {
        field.value = text;
        field.focus();
        document.execCommand("copy");
      }),
    );
  openDialog(
    "The game as a message",
    make(
      "label",
      { for: "outbox" },
      "This holds the whole game. Copy all of it, and send it by chat or mail.",
    ),
    field,
    make(
      "div",
      { class: "choices" },
      isHosted && copyButton("Copy the link", facts.link),
      copyButton("Copy as text", facts.text),
    ),
  );
}

addRoute("message", () => openMessage(location.href, true));
document.addEventListener("paste", (event) => {
  if (/** @type {Element} */ (event.target).closest?.("input, [readonly]")) return;
  event.preventDefault();
  if (event.clipboardData) openTransfer(event.clipboardData);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer) openTransfer(event.dataTransfer);
});
