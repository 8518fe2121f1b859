// The backup: a player's seat, games and names as one file.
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
    "Restore it only if it is your own. Whoever made it could move for you in the games that you go on to play.";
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
  const { node, tell, copy, share } = receipt();

  function save() {
    download(file);
    tell(`The browser was asked to download ${file.name}. Look for it: some drop a download without a word.`);
  }

  openDialog(
    "Backup",
    make("p", { class: "card alarm secret" }, "Whoever has a backup can move for you. Keep it to yourself."),
    make(
      "p",
      {},
      "It holds your seat, your games and your friends' names, for any browser or the pbm program.",
    ),
    ...damaged.map((cause) => make("p", { class: "card alarm" }, `${cause} Restoring will leave it out.`)),
    make(
      "div",
      { class: "choices" },
      !messenger && button("Download it", save),
      canShareFile(plainFile) && button("Share it with myself", () => share({ files: [plainFile] }, text)),
      button("Copy it", () => copy(text)),
    ),
    node,
  );
}
