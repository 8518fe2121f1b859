// What the player is called, and what they call their opponent.
import { make } from "../../src/render/page/dom.js";
import { ask, isRefusal } from "./engine.js";
import { onSent } from "./outbox.js";
import { settings } from "./storage.js";
import { lookAgain, shownGame, showWhenAnswered } from "./table.js";
import { button, dialog, fieldForm, openDialog } from "./widgets.js";

/** @import {Facts} from "./protocol.js" */

let wasAskedForName = false;

export async function recallNaming() {
  wasAskedForName = await settings.has("asked for name");
}

function noteAskedForName() {
  wasAskedForName = true;
  return settings.set("asked for name", true);
}

async function showNewNames() {
  if (shownGame()) await showWhenAnswered(ask("show_names", {}));
  dialog().close();
}

/** @param {string | null} value */
const nameField = (value) => make("input", { id: "name", autofocus: true, autocomplete: "off", value });

export async function openOwnName() {
  const label = "What should your friends call you? It goes with your first messages of each game.";
  const form = fieldForm(label, nameField(await ask("own_name", {})), "Save", async (name) => {
    await ask("set_own_name", { name });
    await noteAskedForName();
    await showNewNames();
  });
  openDialog("Your name", form);
}

/** @param {Facts} facts */
export function openNaming({ naming }) {
  const field = nameField(naming.theirs);
  /** @param {boolean} is_same_friend */
  async function save(is_same_friend) {
    await ask("name_opponent", { name: field.value, is_same_friend });
    await showNewNames();
  }
  const doubt =
    "Anyone can send any name. Say that it is the same friend only if they have told you that they have a new phone or browser.";
  const sameFriend = make(
    "div",
    { class: "ways", hidden: naming.namesake === null },
    make("p", {}, doubt),
    button("It is the same friend", () => save(true)),
  );
  const label = "What do you call them? The name stays in this browser.";
  const form = fieldForm(label, field, "Save", () =>
    save(false).catch((error) => {
      sameFriend.hidden = !isRefusal(error, "name-taken");
      throw error;
    }),
  );
  field.addEventListener("input", () => (sameFriend.hidden = true));
  const part = () => ask("part_opponent", {}).then(showNewNames);
  openDialog(
    "Name your friend",
    form,
    sameFriend,
    naming.is_joined && button("These are different people", part),
  );
}

/** @param {Facts} facts Offers a name before the first message, and never again. */
export function ownNameCard({ naming, is_due }) {
  if (naming.own !== null || wasAskedForName || !naming.is_first_message || is_due) return false;
  const add = button("Add my name", openOwnName, { "data-name": "own-name" });
  return make("div", { class: "card brief" }, make("p", {}, "Your friend cannot see your name yet."), add);
}

/** @param {Facts} facts */
export function namesakeCard(facts) {
  const { namesake } = facts.naming;
  if (namesake === null) return false;
  const words = make("p", {}, `This player has the same name as ${namesake}, but may be someone else.`);
  const who = button("Who is it?", () => openNaming(facts), { "data-name": "namesake" });
  return make("div", { class: "card brief", id: "namesake" }, words, who);
}

onSent((facts) => ownNameCard(facts) && noteAskedForName().then(lookAgain));
