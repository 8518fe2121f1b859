// What the page knows of the risk that this browser forgets the player's key, and of its copies.
import { make, setText } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { COPY_BY_HAND, copyField, copyOut, shareOut } from "./handover.js";
import { canStore, settings } from "./storage.js";
import { onFacts } from "./table.js";
import { lookAtStore, tellOtherTabs } from "./tabs.js";
import { button, dialog } from "./widgets.js";

const safety = { canStore: true, isSettled: false, hasAskedToPersist: false };

export const isStoring = () => safety.canStore;
/** Whether the player has answered the one request to keep their key somewhere else too. */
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

/** From now on a game may be played elsewhere too, so the engine asks before it next signs in each. */
async function noteKeyCopied() {
  await ask("note_key_copied", {});
  tellOtherTabs();
  lookAtStore();
}

/**
 * The part of a dialog that hands the key or a backup over, and says what has become of it. The page cannot know that
 * it has been kept, so the player is asked.
 */
export function receipt() {
  const words = make("p", { role: "status" });
  const settle = () => settleSeat().then(() => dialog().close());
  const kept = button("I have kept it", settle, { class: "primary", hidden: true });
  const node = make("div", { class: "receipt" }, words, kept);

  /** @param {string} text */
  function tell(text) {
    noteKeyCopied();
    node.querySelector("textarea")?.remove();
    setText(words, text);
    kept.hidden = false;
    kept.scrollIntoView({ block: "nearest" });
  }
  /** @param {string} text */
  function show(text, advice = "Select all of this text, copy it, and paste it where only you can read it.") {
    tell(advice);
    words.after(Object.assign(copyField("by-hand", text), { ariaLabel: "What to copy" }));
    kept.scrollIntoView({ block: "nearest" });
  }
  /** @param {string} text */
  async function copy(text) {
    if ((await copyOut(text)) === "copied") tell("Copied. Paste it where only you can read it.");
    else show(text, COPY_BY_HAND);
  }
  /** @type {(data: ShareData, text: string) => Promise<void>} The text is copied if the browser will not share. */
  async function share(data, text) {
    // The browser may close this tab while the other app is in front.
    noteKeyCopied();
    const how = await shareOut(data);
    if (how === "shared") tell("It has been shared. Check that it has arrived where only you can read it.");
    if (how === "refused") await copy(text);
  }
  return { node, tell, show, copy, share };
}

onFacts(({ is_at_stake }) => is_at_stake && askToPersist());
