// The backup: a player's key, games and names as one file.
import { make } from "../../src/render/page/dom.js";
import { ask, messenger } from "./engine.js";
import { canShareFile, download } from "./handover.js";
import { followAddress } from "./routes.js";
import { askToPersist, receipt, settleSeat } from "./safety.js";
import { tellOtherTabs } from "./tabs.js";
import { button, fileButton, openDialog } from "./widgets.js";

/** @param {Uint8Array} bytes */
async function restoreBackup(bytes) {
  const { notices, holds_every_seat } = await ask("restore", {}, bytes);
  askToPersist();
  tellOtherTabs();
  if (holds_every_seat) await settleSeat();
  await followAddress();
  openDialog("Restored", ...notices.map(({ text }) => make("p", {}, text)));
}

/** @param {Uint8Array} bytes A backup that came as a message does. */
export function offerToRestore(bytes) {
  const warning =
    "A backup holds a player key. Restore it only if it is your own: whoever made it could move for you in the games that you play with that key.";
  const restore = button("Restore it", () => restoreBackup(bytes), { class: "primary" });
  openDialog("That is a backup", make("p", {}, warning), restore);
}

export const restoreButton = () => fileButton("Restore a backup", restoreBackup);

export async function openBackup() {
  const { text, damaged } = await ask("backup", {});
  const name = `pbm-backup-${new Date().toISOString().slice(0, 10)}`;
  const file = new File([text], `${name}.json`, { type: "application/json" });
  // Chrome shares only a few kinds of file, and JSON is not one.
  const plainFile = new File([text], `${name}.txt`, { type: "text/plain" });
  const { node, tell, show, copy, share } = receipt();

  function save() {
    download(file);
    tell(
      `The browser was asked to download ${file.name}. Check that the file is there, because some browsers drop a download without saying so.`,
    );
  }

  openDialog(
    "Backup",
    make(
      "p",
      { class: "card alarm secret" },
      "Whoever has your backup can move for you, so never send it to a friend.",
    ),
    make(
      "p",
      {},
      "It holds your player key, your games and your friends' names. You can restore it in any browser, or in the pbm program.",
    ),
    ...damaged.map((cause) => make("p", { class: "card alarm" }, `${cause} Restoring will leave it out.`)),
    make(
      "div",
      { class: "choices" },
      !messenger && button("Download it", save),
      canShareFile(plainFile) && button("Share it with myself", () => share({ files: [plainFile] }, text)),
      button("Copy it", () => copy(text)),
      messenger !== undefined && button("Show it as text", () => show(text)),
    ),
    node,
  );
}
