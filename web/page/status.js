// Where the open game stands: its news, the buttons for messages, and the game to turn to next.
import { make } from "../../src/render/page/dom.js";
import { ask, messenger } from "./engine.js";
import { putGameAway } from "./game-address.js";
import { openInbox } from "./messages.js";
import { onSent, sendLabel, sendReply } from "./outbox.js";
import { goTo } from "./routes.js";
import { onFacts, shownGame, showWhenAnswered } from "./table.js";
import { button } from "./widgets.js";

/** @import {Facts, Row, Screen} from "./protocol.js" */

/** @type {{after: Facts, game: Row | null} | null} Set by sending, for as long as that position is on the table. */
let next = null;

/** @param {Facts} facts */
export const newsCards = ({ status_cards }) =>
  status_cards.news.map((text) => make("div", { class: "card news" }, make("p", {}, text)));

/** @param {Facts} facts */
export const dismissButton = ({ status_cards: { dismissal } }) =>
  dismissal !== null && button(dismissal, putGameAway, { "data-name": "dismiss" });

export function nextGameButton() {
  const game = next?.game;
  if (!game) return false;
  const words = [
    make("b", {}, `Next game: ${game.title}`),
    make("small", {}, `${game.company}. ${game.state}`),
  ];
  return button(words, () => goTo(`game=${game.id}`), { id: "next-game" });
}

/** @type {(screen: Screen, facts: Facts) => (HTMLElement | false)[]} */
export function messageButtons({ must_send }, facts) {
  const { awaits_reply, may_send } = facts.status_cards;
  return [
    awaits_reply && !messenger && button("Open reply", openInbox, { "data-name": "inbox" }),
    may_send &&
      button(must_send ? sendLabel(facts) : "Send again", () => sendReply(facts), {
        class: must_send && "primary",
        "data-name": "send",
      }),
  ];
}

/** @param {Facts} facts */
async function noteSent(facts) {
  const { id, code } = facts;
  // This goes first, since the browser may close the tab while the chat is in front.
  const noted = ask("note_sent", { id, code });
  const [reply, game] = await Promise.all([noted, ask("next_game", { id })]);
  next = { after: facts, game };
  return reply;
}

onSent((facts) => facts.is_by_message && shownGame() && showWhenAnswered(noteSent(facts)));
onFacts(({ id, code }) => {
  if (next?.after.id !== id || next.after.code !== code) next = null;
});
