// The page as a webxdc app: games and leagues go out and come in as the chat's updates.
import { ask, messenger } from "./engine.js";
import { startAtLastScreen } from "./last-screen.js";
import { onLeague } from "./league.js";
import { sendReply, usePostman } from "./outbox.js";
import { onScreen, shownGame, showWhenAnswered } from "./table.js";
import { lookAtStore } from "./tabs.js";

/** @import {Handover} from "./handover.js" */
/** @import {Facts, Post, Update} from "./protocol.js" */

/**
 * @typedef {object} Payload Anyone in the chat may have made it up. The text proves itself, and the rest is only a hint.
 * @property {unknown} [text]
 * @property {unknown} [key] The sender's public key.
 * @property {unknown} [name] What they call themselves.
 * @property {unknown} [address] Their `selfAddr`.
 */

const chat = {
  /** @type {Update[]} What has come, and is not stored yet. */
  inbox: [],
  /** @type {Map<unknown, Set<string>>} The addresses that have claimed each key. */
  addresses: new Map(),
  /** @type {Set<string>} Every text that the chat is known to have. */
  heard: new Set(),
  /** @type {Set<string>} Every text that has been given to the messenger since the start. It may have dropped any. */
  posted: new Set(),
  /** @type {Map<string, (how: Handover) => void>} Who waits for a text to come back from the messenger. */
  receipts: new Map(),
  /** The open game's message that last went out unasked. */
  offered: "",
  /** @type {Facts | null} Of a game that is on its way to the postman with no press. */
  unasked: null,
  hasCaughtUp: false,
};

/** @param {unknown} value */
const textOrNull = (value) => (typeof value === "string" ? value : null);

/** @param {{payload: Payload | null}} update */
function hearUpdate({ payload }) {
  const { text, key, name, address } = payload ?? {};
  if (typeof text !== "string") return;
  if (typeof address === "string")
    chat.addresses.set(key, (chat.addresses.get(key) ?? new Set()).add(address));
  chat.heard.add(text);
  chat.receipts.get(text)?.("shared");
  if (chat.posted.has(text)) return;
  const isFirst = chat.inbox.push({ text, key: textOrNull(key), name: textOrNull(name) }) === 1;
  if (isFirst && chat.hasCaughtUp) queueMicrotask(showUpdates);
}

const storeUpdates = () => ask("take_updates", { updates: chat.inbox.splice(0) });

async function showUpdates() {
  const hasGained = await storeUpdates();
  if (shownGame()) await showWhenAnswered(ask("show_news", {}));
  lookAtStore();
  // A conditional move may have answered.
  if (hasGained) await postUnsentGames();
}

/** @param {Post} post */
function sendUpdate({ text, news, notification, summary, route, sender, name, opponent }) {
  const known = [...(chat.addresses.get(opponent) ?? [])];
  const isToOpponent = opponent !== null && known.length > 0;
  const notify = isToOpponent ? Object.fromEntries(known.map((to) => [to, notification])) : { "*": news };
  const payload = { text, key: sender, name, address: messenger?.selfAddr };
  chat.posted.add(text);
  return messenger?.sendUpdate({ payload, info: news, summary, notify, href: `index.html#${route}` }, "");
}

/** @param {Post} post */
const isNewToChat = ({ text }) => !chat.heard.has(text) && !chat.posted.has(text);

/**
 * A press always posts, once. The game counts as sent when the messenger has handed its update back, which it never does
 * with one that it has dropped. So whoever still waits for the same text gives way.
 * @type {(post: Post, isPress: boolean) => Promise<Handover>}
 */
async function postGame(post, isPress) {
  if (!isPress && chat.heard.has(post.text)) return "shared";
  chat.receipts.get(post.text)?.("declined");
  /** @type {Promise<Handover>} */
  const receipt = new Promise((resolve) => chat.receipts.set(post.text, resolve));
  try {
    if (isPress || isNewToChat(post)) await sendUpdate(post);
  } catch {
    return "refused";
  }
  return receipt;
}

/** @param {string} id */
async function postUnsentGame(id) {
  const post = await ask("post_for", { id });
  if (chat.posted.has(post.text) || (await postGame(post, false)) !== "shared") return;
  await ask("note_posted", { id, text: post.text });
  lookAtStore();
}

async function postUnsentGames() {
  await Promise.all((await ask("unsent_games", {})).map(postUnsentGame));
}

/** @param {Facts} facts */
async function postOpenGame(facts) {
  const isPress = chat.unasked !== facts;
  chat.unasked = null;
  return postGame(await ask("post_for", { id: facts.id }), isPress);
}

/** @param {Facts} facts */
function sendUnasked(facts) {
  if (chat.offered === facts.text) return;
  chat.offered = facts.text;
  chat.unasked = facts;
  sendReply(facts);
}

/** @param {string} id Its text holds its rulings, so a later one makes it new to the chat again. */
async function postLeague(id) {
  const post = await ask("post_for_league", { id });
  if (isNewToChat(post)) await sendUpdate(post);
}

/** Reads the whole chat, since storage may have been cleared, and sends what the last run could not. */
export async function joinChat() {
  if (!messenger) return;
  startAtLastScreen();
  usePostman(postOpenGame);
  onScreen(({ must_send }, facts) => must_send && sendUnasked(facts));
  onLeague(postLeague);
  // pbm refuses some names, such as a very long one. The player then goes by a number.
  await ask("set_own_name", { name: messenger.selfName }).catch(() => {});
  await messenger.setUpdateListener(hearUpdate);
  chat.hasCaughtUp = true;
  // The engine answers in order, so the first screen has these. A refusal is shown, and does not keep that screen away.
  storeUpdates();
  postUnsentGames();
}
