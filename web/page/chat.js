// The page as a webxdc app: turns go out and come in as the chat's updates.
import { ask, messenger } from "./engine.js";
import { resumeGame } from "./game-address.js";
import { sendReply, usePostman } from "./outbox.js";
import { onScreen, shownGame } from "./table.js";
import { lookAtStore } from "./tabs.js";

/**
 * @typedef {object} Payload Anyone in the chat may have made it up. The text proves itself, and the rest only steers notifications.
 * @property {unknown} [text]
 * @property {unknown} [key] The sender's public key.
 * @property {unknown} [address] Their `selfAddr`.
 */

const chat = {
  /** @type {string[]} Texts that have come, and are not stored yet. */
  inbox: [],
  /** @type {Map<unknown, Set<string>>} The addresses that have claimed each key. */
  addresses: new Map(),
  /** @type {Map<string, Promise<unknown>>} Each text that has been posted, and its coming back from the messenger. */
  posts: new Map(),
  /** @type {Map<string, (value: unknown) => void>} What settles each of those. */
  receipts: new Map(),
  /** The open game's message that last went out unasked. */
  offered: "",
  hasCaughtUp: false,
};

/** @param {{payload: Payload | null}} update */
function hearUpdate({ payload }) {
  const { text, key, address } = payload ?? {};
  if (typeof text !== "string") return;
  if (typeof address === "string")
    chat.addresses.set(key, (chat.addresses.get(key) ?? new Set()).add(address));
  chat.receipts.get(text)?.(null);
  const isFirst = chat.inbox.push(text) === 1;
  if (isFirst && chat.hasCaughtUp) queueMicrotask(showUpdates);
}

const storeUpdates = () => ask("take_updates", { texts: chat.inbox.splice(0) });

async function showUpdates() {
  const changed = await storeUpdates();
  const id = shownGame()?.facts.id;
  if (id && changed.includes(id)) await resumeGame(id);
  else if (changed.length > 0) lookAtStore();
}

/** @param {string} id Of a stored game, which counts as sent once the messenger has handed its update back. */
async function postGame(id, isRepeat = false) {
  const { text, news, notification, summary, sender, opponent } = await ask("post_for", { id });
  const known = [...(chat.addresses.get(opponent) ?? [])];
  const notify = known.length > 0 ? Object.fromEntries(known.map((to) => [to, notification])) : { "*": news };
  const payload = { text, key: sender, address: messenger?.selfAddr };
  // At the start, both the list and the open game may find that it is not sent.
  if (isRepeat || !chat.posts.has(text)) {
    chat.posts.set(text, new Promise((resolve) => chat.receipts.set(text, resolve)));
    messenger?.sendUpdate({ payload, info: news, summary, notify, href: `index.html#game=${id}` }, "");
  }
  await chat.posts.get(text);
  await ask("note_posted", { id, text });
}

async function postUnsentGames() {
  await Promise.all((await ask("unsent_games", {})).map((id) => postGame(id)));
  lookAtStore();
}

/** Reads the whole chat, since storage may have been cleared, and sends what the last run could not. */
export async function joinChat() {
  if (!messenger) return;
  usePostman(({ id }) => postGame(id, !shownGame()?.screen.must_send).then(() => "shared"));
  onScreen(({ must_send }, facts) => {
    if (!must_send || chat.offered === facts.text) return;
    chat.offered = facts.text;
    sendReply(facts);
  });
  // pbm refuses some names, such as a very long one. The player then goes by a number.
  await ask("set_own_name", { name: messenger.selfName }).catch(() => {});
  await messenger.setUpdateListener(hearUpdate);
  chat.hasCaughtUp = true;
  // The engine answers in order, so the first screen has these. A refusal is shown, and does not keep that screen away.
  storeUpdates();
  postUnsentGames();
}
