// What the player keeps for themselves about the open game: a note, and the line that they last tried.
import { element, make, setText } from "../../src/render/page/dom.js";
import { ask, Refusal } from "./engine.js";
import { icon } from "./icons.js";
import { onFacts, onScreen, shownGame, showWhenAnswered } from "./table.js";
import { tellOtherTabs, watchOtherTabs } from "./tabs.js";
import { button, dialog, openDialog, redraw } from "./widgets.js";

const LONGEST_NOTE = 2000;

const notebookCards = make("div", { id: "notebook" });
/** On a phone the cards may be out of sight, and this never is. */
const noteSign = button(icon("note"), openNote, {
  id: "note-sign",
  class: "quiet",
  hidden: true,
  "aria-label": "Your private note",
  title: "Your private note",
});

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
  noteSign.hidden = note === null;
  redraw(notebookCards, [
    note && notebookCard(`Your private note: ${note}`, "Edit", openNote),
    tried && notebookCard(tried.text, "Show", () => tryLine(tried.at, tried.turns)),
  ]);
}

/** Each change is stored at once, since a dialog can be left in many ways. */
export async function openNote() {
  const { note } = await ask("notebook", {});
  const field = make("textarea", { id: "note", rows: 5, maxlength: LONGEST_NOTE, autofocus: true }, note);
  const trouble = make("p", { class: "trouble", role: "alert" });
  field.addEventListener("input", async () => {
    try {
      await ask("set_note", { text: field.value });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return setText(trouble, `This note is not saved. ${error.message}`);
    }
    setText(trouble, field.value.length < LONGEST_NOTE ? "" : "The note is full: it holds 2,000 characters.");
    tellOtherTabs();
    await showNotebook();
  });
  const label = make("label", { for: "note" }, "It is saved as you type, and never sent to anyone.");
  const done = button("Done", () => dialog().close(), { class: "primary" });
  openDialog("Private note", label, field, trouble, done);
}

element("details").after(notebookCards);
element("help").before(noteSign);
onFacts(() => {
  notebookCards.replaceChildren();
  noteSign.hidden = true;
  showNotebook();
});
watchOtherTabs(() => shownGame() && showNotebook());
onScreen(({ activity, question }) => {
  const wasHidden = notebookCards.hidden;
  notebookCards.hidden = activity !== "play" || question !== null;
  if (wasHidden && !notebookCards.hidden && shownGame()) showNotebook();
});
