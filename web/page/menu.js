// The table's menu, and the dialogs that it leads to.
import { element, make } from "../../src/render/page/dom.js";
import { buttonsFor } from "./buttons.js";
import { ask, messenger } from "./engine.js";
import { openHistory } from "./history.js";
import { icon } from "./icons.js";
import { openInbox } from "./messages.js";
import { isMuted, switchSound } from "./muting.js";
import { openNaming, openOwnName } from "./names.js";
import { openNote } from "./notebook.js";
import { openOutbox } from "./outbox.js";
import { goHome } from "./routes.js";
import { openSeat } from "./seat.js";
import { isBoardLent, returnBoard, shownGame } from "./table.js";
import { button, dialog, openDialog } from "./widgets.js";

/** @import {Facts, Screen} from "./protocol.js" */

function openForgetting() {
  const forget = () => ask("forget", {}).then(goHome);
  const text =
    "It moves to the foot of your list, and is not resigned. Its result still counts. To open it brings it back.";
  openDialog("Put this game away?", make("p", {}, text), button("Put it away", forget, { class: "primary" }));
}

/** @type {(screen: Screen, facts: Facts) => void} */
function openMenu(screen, facts) {
  /** @type {[string, string, () => unknown, boolean?][]} */
  const entries = [
    ["history", "History and replay", openHistory],
    ["note", "Private note", openNote],
    ["inbox", "Open a message", openInbox],
    ["outbox", "Show as a message", () => openOutbox(facts)],
    ["name", "Name your friend", () => openNaming(facts), facts.opponent !== null],
    ["name", "Your name", openOwnName, facts.is_by_message && !messenger],
    ["sound", isMuted ? "Turn sound on" : "Turn sound off", () => switchSound().then(() => dialog().close())],
    ["backup", "Your seat", openSeat],
    ["forget", "Put this game away", openForgetting, facts.is_stored],
  ];
  const general = entries.map(
    ([sign, label, act, applies = true]) => applies && button([icon(sign), label], act),
  );
  const against = facts.opponent ? ` Against ${facts.opponent}.` : "";
  openDialog(
    "This game",
    make("div", { class: "menu" }, ...buttonsFor(screen, "menu")),
    make("div", { class: "menu" }, ...general),
    make(
      "p",
      { class: "faint" },
      `${screen.status}${against} Its code is ${facts.code}: whoever sees the same code sees the same position.`,
    ),
  );
}

element("leave").addEventListener("click", () => (isBoardLent() ? returnBoard() : goHome()));
element("more").addEventListener("click", () => {
  const shown = shownGame();
  if (shown) openMenu(shown.screen, shown.facts);
});
