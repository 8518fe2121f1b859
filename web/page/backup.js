// Keeping a player's seats safe from a browser that clears its storage.
import { make } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { followAddress } from "./routes.js";
import { canStore, settings } from "./storage.js";
import { onFacts } from "./table.js";
import { button, dialog, fileButton, openDialog, toast } from "./widgets.js";

export const safety = { canStore: true, isBackedUp: false, hasAskedToPersist: false };

export async function learnSafety() {
  safety.canStore = await canStore();
  safety.isBackedUp = await settings.has("backed up");
}

/** Asks the browser to keep the storage, once there is something in it. Some browsers ask the player in turn. */
function askToPersist() {
  if (!safety.hasAskedToPersist) navigator.storage?.persist?.();
  safety.hasAskedToPersist = true;
}

/** @param {boolean} isBackedUp */
async function noteBackup(isBackedUp) {
  await settings.set("backed up", isBackedUp);
  safety.isBackedUp = isBackedUp;
  if (isBackedUp) document.querySelectorAll(".reminder").forEach((reminder) => reminder.remove());
}

async function saveBackup() {
  const address = URL.createObjectURL(new Blob([await ask("backup", {})], { type: "application/json" }));
  make("a", { href: address, download: `pbm-backup-${new Date().toISOString().slice(0, 10)}.json` }).click();
  await noteBackup(true);
  dialog().close();
  toast("Saved. Keep the file to yourself: it can move for you.");
}

/** @param {Uint8Array} bytes */
async function restoreBackup(bytes) {
  const { notices, holds_every_seat } = await ask("restore", {}, bytes);
  askToPersist();
  await noteBackup(holds_every_seat);
  await followAddress();
  openDialog("Restored", ...notices.map(({ text }) => make("p", {}, text)));
}

/** @param {Uint8Array} bytes A backup that came as a message does. */
export function offerToRestore(bytes) {
  const warning =
    "Restore it only if it is your own. Whoever made it could move for you in the games that you go on to play.";
  const restore = button("Restore it", () => restoreBackup(bytes), { class: "primary" });
  openDialog("That is a backup", make("p", {}, warning), restore);
}

export const restoreButton = () => fileButton("Restore a backup", restoreBackup);

/** @param {boolean} hasKey */
export function openBackups(hasKey) {
  openDialog(
    "Backup",
    make(
      "p",
      {},
      "Your games, and your right to move in them, are kept only in this browser. Safari clears them after seven days without a visit, and a private window does when it closes.",
    ),
    make(
      "p",
      {},
      "A backup file brings your seats back, in any browser or in the pbm program. One is enough: it also works for the games that you start later. Whoever has the file can move for you.",
    ),
    make(
      "div",
      { class: "choices" },
      hasKey && button("Save a backup", saveBackup, { class: "primary" }),
      restoreButton(),
    ),
  );
}

/**
 * What to say until a backup has been taken, and always where nothing can be stored.
 * @param {boolean} hasKey
 */
export function safetyCard(hasKey) {
  const save = hasKey && button("Save a backup", saveBackup, { "data-name": "backup" });
  if (!safety.canStore) {
    const warning =
      "This browser lets the page store nothing. When it closes, your seat in every game is lost, unless you save a backup.";
    return make("div", { class: "card alarm" }, make("p", {}, warning), save);
  }
  const reminder = make("p", {}, "Browsers can forget. A backup keeps your seat.");
  return hasKey && !safety.isBackedUp && make("div", { class: "card reminder" }, reminder, save);
}

onFacts(({ has_key }) => has_key && askToPersist());
