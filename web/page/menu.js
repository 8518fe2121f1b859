// The table's menu, and the dialogs that it leads to.
import { element, make } from "../../src/render/page/dom.js";
import { buttonsFor } from "./buttons.js";
import { messenger } from "./engine.js";
import { putGameAway } from "./game-address.js";
import { openHistory } from "./history.js";
import { icon } from "./icons.js";
import { openInbox } from "./messages.js";
import { isMuted, switchSound } from "./muting.js";
import { openNaming, openOwnName } from "./names.js";
import { openNote } from "./notebook.js";
import { openOutbox } from "./outbox.js";
import { openSeat } from "./seat.js";
import { shownGame } from "./table.js";
import { button, dialog, openDialog } from "./widgets.js";

import "./moves.js";
import "./way-back.js";

/** @import {Facts, Screen} from "./protocol.js" */

function openForgetting() {
  const text =
    "This only tidies your list: you do not resign, and any result still counts. You can open it again under Games put away.";
  openDialog(
    "Put this game away?",
    make("p", {}, text),
    button("Put it away", putGameAway, { class: "primary" }),
  );
}

/** @type {(screen: Screen, facts: Facts) => void} */
function openMenu(screen, facts) {
  /** @type {[string, string, () => unknown, boolean?][]} */
  const entries = [
    ["history", "History and replay", () => openHistory()],
    ["note", "Private note", openNote],
    ["inbox", "Open a message", openInbox],
    ["outbox", "Show as a message", () => openOutbox(facts)],
    ["name", "Name your friend", () => openNaming(facts), facts.opponent !== null],
    ["name", "Your name", openOwnName, facts.is_by_message && !messenger],
    ["sound", isMuted ? "Turn sound on" : "Turn sound off", () => switchSound().then(() => dialog().close())],
    ["backup", "Your player key", openSeat],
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
      `${screen.status}${against} The code of this position is ${facts.code}. Anyone who sees the same code has the same board.`,
    ),
  );
}

element("more").addEventListener("click", () => {
  const shown = shownGame();
  if (shown) openMenu(shown.screen, shown.facts);
});
