// What the player keeps for themselves about the open game: a note, and the line that they last tried.
import { element, make } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { onFacts, onScreen, shownGame, showWhenAnswered } from "./table.js";
import { button, dialog, openDialog, redraw } from "./widgets.js";

const notebookCards = make("div", { id: "notebook" });

/** @type {(text: string, label: string, onPress: () => unknown) => HTMLElement} */
const notebookCard = (text, label, onPress) =>
  make("div", { class: "card" }, make("p", {}, text), button(label, onPress, { "data-name": label }));

/** @type {(at: number, turns: string[]) => Promise<void>} Starts trying out moves after `at` turns, with these. */
export async function tryLine(at, turns) {
  await showWhenAnswered(ask("try_line", { at, turns }));
  element("window").focus();
}

async function showNotebook() {
  const { note, tried } = await ask("notebook", {});
  redraw(notebookCards, [
    note && notebookCard(`Your private note: ${note}`, "Edit", openNote),
    tried && notebookCard(tried.text, "Show", () => tryLine(tried.at, tried.turns)),
  ]);
}

export async function openNote() {
  const { note } = await ask("notebook", {});
  const field = make("textarea", { id: "note", rows: 5, maxlength: 2000, autofocus: true }, note);
  const save = async () => {
    await ask("set_note", { text: field.value });
    dialog().close();
    await showNotebook();
  };
  const label = make("label", { for: "note" }, "For your next turn. It is never sent to anyone.");
  openDialog("Private note", label, field, button("Save", save, { class: "primary" }));
}

element("details").after(notebookCards);
onFacts(() => {
  notebookCards.replaceChildren();
  showNotebook();
});
onScreen(({ activity, question }) => {
  const wasHidden = notebookCards.hidden;
  notebookCards.hidden = activity !== "play" || question !== null;
  if (wasHidden && !notebookCards.hidden && shownGame()) showNotebook();
});
