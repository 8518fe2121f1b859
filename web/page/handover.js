// Every way in which something leaves the page: sharing, copying and downloading.
import { make } from "../../src/render/page/dom.js";
import { messenger } from "./engine.js";

/** @typedef {"shared" | "copied" | "declined" | "refused"} Handover The player declines, and the browser refuses. */

/** A phone has a sheet of chats to share to. At a desk, people expect the clipboard. */
export const canShare = () =>
  messenger !== undefined || ("share" in navigator && matchMedia("(pointer: coarse)").matches);

/** @type {(data: ShareData) => Promise<void> | undefined} The player chooses the chat, and sends the draft. */
function draftInChat({ text = "", files }) {
  const file = files?.[0];
  return messenger?.sendToChat(file ? { file: { name: file.name, blob: file } } : { text });
}

/** @type {(data: ShareData) => Promise<Handover>} A browser allows it only straight after a press. */
export async function shareOut(data) {
  try {
    await (messenger ? draftInChat(data) : navigator.share(data));
    return "shared";
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? "declined" : "refused";
  }
}

/** @type {(text: string) => Promise<Handover>} */
export async function copyOut(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "refused";
  }
}

/** @type {(text: string) => Promise<Handover>} In the way that is usual on this device. */
export const handOver = (text) => (canShare() ? shareOut({ text }) : copyOut(text));

/** @param {File} file */
export const canShareFile = (file) =>
  messenger !== undefined || (canShare() && (navigator.canShare?.({ files: [file] }) ?? false));

/** @param {File} file The page cannot learn whether it is saved: some browsers drop it in silence. */
export function download(file) {
  make("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/**
 * A text to copy by hand, for when the browser will not.
 * @type {(id: string, text: string) => HTMLTextAreaElement}
 */
export function copyField(id, text) {
  const field = make("textarea", { id, rows: 4, readonly: true }, text);
  field.addEventListener("focus", () => field.select());
  return field;
}

export const COPY_BY_HAND = "This browser would not copy it. Select all of this text, and copy it yourself.";
