// Messages that come in: by a link, a paste or dropped files.
import { make } from "../../src/render/page/dom.js";
import { pushAddress, replaceAddress } from "./back.js";
import { offerToRestore } from "./backup.js";
import { ask, isRefusal } from "./engine.js";
import { resumeOwnAddress } from "./game-address.js";
import { addRoute, followAddress, showHomeInstead } from "./routes.js";
import { offerSeat } from "./seat-arrival.js";
import { sitDown } from "./table.js";
import { button, bytesOf, dialog, fileButton, openDialog } from "./widgets.js";

/** @import {Showing} from "./protocol.js" */

const MOST_PARTS = 8;
/** @type {string[]} What has been pasted since the last whole message. A chat splits a long one. */
let messageParts = [];

/** @param {string} text */
const encoded = (text) => new TextEncoder().encode(text);

/** @type {(showing: Showing, isInAddress: boolean) => void} */
function showMessage(showing, isInAddress) {
  dialog().close();
  if (!isInAddress) pushAddress("");
  sitDown(showing);
}

/** @param {Uint8Array[]} files */
async function importFiles(files, isInAddress = false) {
  const bytes = new Uint8Array(await new Blob(/** @type {BlobPart[]} */ (files)).arrayBuffer());
  const { heading, notices, route } = await ask(
    "import",
    { lengths: files.map(({ length }) => length) },
    bytes,
  );
  (isInAddress ? replaceAddress : pushAddress)(route ?? "");
  await followAddress();
  if (notices.length > 0) openDialog(heading, ...notices.map(({ text }) => make("p", {}, text)));
}

/** @type {(secret: Uint8Array, isInAddress: boolean) => Promise<void>} */
async function openSecret(secret, isInAddress) {
  if (isInAddress) await showHomeInstead();
  await offerSeat(secret);
}

/** @param {Uint8Array} bytes */
async function openBytes(bytes, isInAddress = false) {
  try {
    const showing = await ask("receive", {}, bytes);
    showMessage(showing, isInAddress);
    return showing;
  } catch (error) {
    if (isRefusal(error, "backup")) offerToRestore(bytes);
    else if (isRefusal(error, "secret")) await openSecret(bytes, isInAddress);
    else if (isRefusal(error, "several-games") || isRefusal(error, "league"))
      await importFiles([bytes], isInAddress);
    else throw error;
  }
}

/** @param {string} text A whole message, or the next part of one. */
async function openText(text, isInAddress = false) {
  const parts = [...messageParts, text].slice(-MOST_PARTS);
  /** @param {Showing | undefined} showing */
  const lacksARider = (showing) => showing?.facts?.notices.some(({ kind }) => kind === "rider");
  try {
    messageParts = lacksARider(await openBytes(encoded(text), isInAddress)) ? [text] : [];
  } catch (error) {
    const mayBeAPart = isRefusal(error, "cut-off") || (isRefusal(error, "no-log") && parts.length > 1);
    if (!mayBeAPart) throw error;
    const joined = parts.length > 1 && openBytes(encoded(parts.join("\n")), isInAddress);
    const isWhole =
      joined &&
      (await joined.then(
        () => true,
        () => false,
      ));
    messageParts = isWhole ? [] : parts;
    if (!isWhole) await askForOtherPart(/** @type {Error} */ (error).message, isInAddress);
  }
}

/** @param {string} label */
function inboxFields(label) {
  const attributes = { id: "inbox", rows: 4, autofocus: true, spellcheck: "false", autocapitalize: "off" };
  const field = make("textarea", attributes);
  return [
    make("label", { for: "inbox" }, label),
    field,
    make(
      "div",
      { class: "choices" },
      button("Open", () => openText(field.value), { class: "primary" }),
      fileButton("Choose a saved mail", openBytes),
    ),
  ];
}

/** @type {(trouble: string, isInAddress: boolean) => Promise<void>} */
async function askForOtherPart(trouble, isInAddress) {
  if (isInAddress) await showHomeInstead();
  const fields = inboxFields("If it came in two parts, paste the other part here.");
  openDialog("That did not work", make("p", { id: "refusal" }, trouble), ...fields);
}

export function openInbox() {
  const label = "Paste your friend's whole message here. It does not matter if there are other words in it.";
  openDialog("Open a message", ...inboxFields(label));
}

/** @param {DataTransfer} transfer */
async function openTransfer(transfer) {
  if (transfer.files.length === 0) return openText(transfer.getData("text/plain"));
  const files = await Promise.all([...transfer.files].map(bytesOf));
  await (files.length === 1 ? openBytes(files[0]) : importFiles(files));
}

addRoute("message", async () => (await resumeOwnAddress()) || openText(location.href, true));
document.addEventListener("paste", (event) => {
  if (/** @type {Element} */ (event.target).closest?.("input, textarea:not(#inbox)")) return;
  event.preventDefault();
  if (event.clipboardData) openTransfer(event.clipboardData);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer) openTransfer(event.dataTransfer);
});
