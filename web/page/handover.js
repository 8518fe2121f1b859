// Every way in which something leaves the page: sharing, copying and downloading.
import { make } from "../../src/render/page/dom.js";
import { messenger } from "./engine.js";

/** @typedef {"shared" | "copied" | "declined" | "refused"} Handover The player declines, and the browser refuses. */

/**
 * A phone has a sheet of chats to share to, where the player chooses who gets it. At a desk, people expect the clipboard.
 * A messenger's `sendToChat` is no such sheet: Cheogram drafts into the game's own chat.
 */
export const hasShareSheet = () =>
  !messenger && "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** Of what anyone may read. */
export const canShare = () => messenger !== undefined || hasShareSheet();

/** @type {(share: () => Promise<void>) => Promise<Handover>} */
async function outcomeOfSharing(share) {
  try {
    await share();
    return "shared";
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? "declined" : "refused";
  }
}

/** @type {(data: ShareData) => Promise<Handover>} A browser allows it only straight after a press. */
export const shareOut = (data) => outcomeOfSharing(() => navigator.share(data));

/** @type {(text: string) => Promise<Handover>} */
export async function copyOut(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "refused";
  }
}

/** @type {(text: string) => Promise<Handover>} In the way that is usual on this device. Never give it a key. */
export function handOver(text) {
  if (messenger) return outcomeOfSharing(async () => messenger?.sendToChat({ text }));
  return hasShareSheet() ? shareOut({ text }) : copyOut(text);
}

/** @param {File} file */
export const canShareFile = (file) => hasShareSheet() && (navigator.canShare?.({ files: [file] }) ?? false);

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
