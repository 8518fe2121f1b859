// The table's menu, and the dialogs that it leads to.
import { element, make } from "../../src/render/page/dom.js";
import { openBackups } from "./backup.js";
import { buttonsFor } from "./buttons.js";
import { ask } from "./engine.js";
import { openHistory } from "./history.js";
import { icon } from "./icons.js";
import { openInbox, openOutbox } from "./messages.js";
import { isMuted, switchSound } from "./muting.js";
import { goHome } from "./routes.js";
import { isBoardLent, returnBoard, shownGame, showTable } from "./table.js";
import { button, dialog, openDialog } from "./widgets.js";

/** @import {Facts, Screen} from "./protocol.js" */

function openNaming() {
  const field = make("input", { id: "name", autofocus: true, autocomplete: "off" });
  const save = async () => {
    showTable(await ask("name_opponent", { name: field.value }));
    dialog().close();
  };
  field.addEventListener("keydown", (event) => event.key === "Enter" && save());
  const label = make("label", { for: "name" }, "What do you call them? The name stays in this browser.");
  openDialog("Name your friend", label, field, button("Save", save, { class: "primary" }));
}

function openForgetting() {
  const forget = () => ask("forget", {}).then(goHome);
  const text = "It leaves your list, and is not resigned. A message of it brings it back.";
  openDialog("Put this game away?", make("p", {}, text), button("Put it away", forget, { class: "primary" }));
}

/** @type {(screen: Screen, facts: Facts) => void} */
function openMenu(screen, facts) {
  /** @type {[string, string, () => unknown, boolean?][]} */
  const entries = [
    ["history", "History and replay", openHistory],
    ["inbox", "Open a message", openInbox],
    ["outbox", "Show as a message", () => openOutbox(facts)],
    ["name", "Name your friend", openNaming, facts.opponent !== null],
    ["sound", isMuted ? "Turn sound on" : "Turn sound off", () => switchSound().then(() => dialog().close())],
    ["backup", "Backup", () => openBackups(facts.has_key)],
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
      `${screen.status}${against} Its code is ${facts.code}: whoever sees the same code has the same game.`,
    ),
  );
}

element("leave").addEventListener("click", () => (isBoardLent() ? returnBoard() : goHome()));
element("more").addEventListener("click", () => {
  const shown = shownGame();
  if (shown) openMenu(shown.screen, shown.facts);
});
