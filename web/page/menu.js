// The table's menu, and the dialogs that it leads to.
import { make } from "../../src/render/page/dom.js";
import { toggleMute } from "../../src/render/page/sound.js";
import { lineOf } from "../../src/render/page/stage.js";
import { openBackups } from "./backup.js";
import { buttonsFor } from "./buttons.js";
import { ask } from "./engine.js";
import { openHistory } from "./history.js";
import { icon } from "./icons.js";
import { KEY_GUIDE } from "./keys.js";
import { openInbox, openOutbox } from "./messages.js";
import { goHome } from "./routes.js";
import { settings } from "./storage.js";
import { showTable } from "./table.js";
import { button, dialog, openDialog } from "./widgets.js";

/** @import {Line} from "../../src/render/page/script.js" */
/** @import {Facts, Screen} from "./protocol.js" */

let isMuted = false;

export async function recallSound() {
  if (await settings.has("muted")) isMuted = toggleMute();
}

export function switchSound() {
  isMuted = toggleMute();
  return settings.set("muted", isMuted);
}

/** @type {(game: string, title: string, brief: string, legend?: Line[]) => Promise<void>} */
export async function openRules(game, title, brief, legend) {
  const manual = make("div", { class: "manual" });
  // This is the game's own page of the manual, which the engine holds. No outside text is in it.
  manual.innerHTML = await ask("rules", { game });
  manual.querySelectorAll("pre, table").forEach((wide) => wide.setAttribute("tabindex", "0"));
  const keys = KEY_GUIDE.flatMap(([key, meaning]) => [make("dt", {}, key), make("dd", {}, meaning)]);
  openDialog(
    title,
    make("p", {}, brief),
    legend && make("ul", { id: "legend", "aria-label": "Pieces and marks" }, ...legend.map(lineOf)),
    make("details", {}, make("summary", {}, "The rules in full"), manual),
    legend && make("details", {}, make("summary", {}, "Playing by keyboard"), make("dl", {}, ...keys)),
  );
}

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
export function openMenu(screen, facts) {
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
