// What the page knows of the risk that this browser forgets the player's seat.
import { make, setText } from "../../src/render/page/dom.js";
import { COPY_BY_HAND, copyField, copyOut, shareOut } from "./handover.js";
import { canStore, settings } from "./storage.js";
import { onFacts } from "./table.js";
import { button, dialog } from "./widgets.js";

const safety = { canStore: true, isSettled: false, hasAskedToPersist: false };

export const isStoring = () => safety.canStore;
/** Whether the player has answered the one request to keep their seat somewhere else too. */
export const isSeatSettled = () => safety.isSettled;

export async function learnSafety() {
  safety.canStore = await canStore();
  safety.isSettled = await settings.has("seat settled");
}

export async function settleSeat() {
  await settings.set("seat settled", true);
  safety.isSettled = true;
  document.querySelectorAll(".reminder").forEach((reminder) => reminder.remove());
}

/** Some browsers ask the player in turn, and Safari's tabs ignore it. */
export function askToPersist() {
  if (!safety.hasAskedToPersist) navigator.storage?.persist?.();
  safety.hasAskedToPersist = true;
}

/**
 * The part of a dialog that hands a secret or a backup over, and says what has become of it. The page cannot know that
 * it has been kept, so the player is asked.
 */
export function receipt() {
  const words = make("p", { role: "status" });
  const settle = () => settleSeat().then(() => dialog().close());
  const kept = button("I have kept it", settle, { class: "primary", hidden: true });
  const node = make("div", { class: "receipt" }, words, kept);

  /** @param {string} text */
  function tell(text) {
    node.querySelector("textarea")?.remove();
    setText(words, text);
    kept.hidden = false;
    kept.scrollIntoView({ block: "nearest" });
  }
  /** @param {string} text */
  async function copy(text) {
    if ((await copyOut(text)) === "copied") return tell("Copied. Paste it where only you can read it.");
    tell(COPY_BY_HAND);
    words.after(Object.assign(copyField("by-hand", text), { ariaLabel: "What to copy" }));
  }
  /** @type {(data: ShareData, text: string) => Promise<void>} The text is copied if the browser will not share. */
  async function share(data, text) {
    const how = await shareOut(data);
    if (how === "shared") tell("It is handed over. See that it has arrived, where only you can read it.");
    if (how === "refused") await copy(text);
  }
  return { node, tell, copy, share };
}

onFacts(({ is_at_stake }) => is_at_stake && askToPersist());
