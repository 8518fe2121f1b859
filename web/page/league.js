// A league: its table, the games that wait in it, and signing up for one.
import { element, make, setChildren, setText } from "../../src/render/page/dom.js";
import { pushAddress, replaceAddress } from "./back.js";
import { ask, messenger } from "./engine.js";
import { canShare, COPY_BY_HAND, copyField, handOver } from "./handover.js";
import { addRoute, goHome, goTo } from "./routes.js";
import { onFacts, sitDown } from "./table.js";
import { watchOtherTabs } from "./tabs.js";
import { button, capitalised, fieldForm, openDialog, redraw, showScreen, toast } from "./widgets.js";

/** @import {LeagueRow, LeagueTask} from "./protocol.js" */

let shownLeague = "";
/** @type {((id: string) => unknown)[]} */
const leagueListeners = [];

/** @param {typeof leagueListeners[0]} listener Called when a league is shown, or one of its games. */
export const onLeague = (listener) => leagueListeners.push(listener);

/** @type {(title: string, detail: string, isMine: boolean, onPress: () => unknown, name: string) => HTMLElement} */
function leagueItem(title, detail, isMine, onPress, name) {
  const words = make("span", {}, make("b", {}, title), make("small", {}, detail));
  return make("li", {}, button(words, onPress, { class: isMine ? "row yours" : "row", "data-name": name }));
}

/** @type {(id: string, number: number) => Promise<void>} */
async function playPairing(id, number) {
  const showing = await ask("play_pairing", { id, number });
  // A second tap finds the game on the table already.
  if (element("league").hidden) return;
  pushAddress("");
  sitDown(showing);
}

/** @type {(id: string, task: LeagueTask) => HTMLElement} */
function taskItem(id, { number, opponent, verb, is_overdue }) {
  const title = `${capitalised(verb)} your game against ${opponent}`;
  const detail = `Pairing ${number}${is_overdue ? " · overdue" : ""}`;
  return leagueItem(title, detail, true, () => playPairing(id, number), `pairing-${number}`);
}

/** @param {string | null} member */
const idleWords = (member) =>
  member === null
    ? "You are watching this league. If you are a member, open it where you signed up, or bring your player key here."
    : `You are ${member}, and have nothing to start or answer.`;

const HOW_TO_KEEP_UP = messenger
  ? "Your table counts the games that are played in this chat. If a member plays somewhere else, open their message here to count that game too."
  : "Send your turns to the whole group, and open the links that the others send there. Your table counts only the games that you have opened.";

/** @param {string} id */
async function putAway(id) {
  await ask("put_league_away", { id });
  await goHome();
  toast(`The league is put away. Open its ${messenger ? "line in the chat" : "link"} to bring it back.`);
}

/** @param {string} id */
async function showLeague(id) {
  const { row, text, member, html, notices } = await ask("league", { id });
  const tasks = row.tasks.map((task) => taskItem(id, task));
  redraw(element("league"), [
    make("header", {}, make("h1", {}, row.name), button("Your games", goHome, { "data-name": "home" })),
    make("p", {}, capitalised(row.terms)),
    ...notices.map((notice) => make("p", { class: "card alarm" }, notice.text)),
    tasks.length > 0
      ? make("ul", { class: "rows" }, ...tasks)
      : make("p", { class: "card" }, idleWords(member)),
    member !== null && row.headline === null && make("p", {}, HOW_TO_KEEP_UP),
    // The engine has escaped every name.
    Object.assign(make("section"), { innerHTML: html }),
    button("Put this league away", () => putAway(id)),
  ]);
  shownLeague = id;
  showScreen("league", row.name);
  // So that "Open in browser" finds the league there too.
  replaceAddress(text);
  leagueListeners.forEach((listener) => listener(row.id));
}

/** @param {LeagueRow[]} leagues */
export function leaguesSection(leagues) {
  const items = leagues.map(({ id, name, terms, headline, tasks }) => {
    const late = tasks.filter((task) => task.is_overdue).length;
    const waiting = `${tasks.length} waiting for you${late > 0 ? `, ${late} overdue` : ""}`;
    return leagueItem(
      name,
      tasks.length > 0 ? waiting : (headline ?? terms),
      tasks.length > 0,
      () => goTo(`league=${id}`),
      id,
    );
  });
  return (
    items.length > 0 &&
    make("section", {}, make("h2", {}, "Leagues"), make("ul", { class: "rows" }, ...items))
  );
}

/** @param {string} line */
function showSignUp(line) {
  const trouble = make("p", { class: "trouble", role: "alert" });
  async function send() {
    const how = await handOver(line);
    if (how === "refused") setText(trouble, COPY_BY_HAND);
    if (how === "copied") toast("Copied. Paste it into your chat or mail.");
  }
  const label =
    "Send this line to the organiser. It holds your name, and anyone may read it. You will need this browser's player key for every game of the league, so keep a copy of the key.";
  openDialog(
    "Your sign-up",
    make("label", { for: "sign-up" }, label),
    copyField("sign-up", line),
    trouble,
    button(canShare() ? "Send it" : "Copy it", send, { class: "primary" }),
  );
}

export async function openSignUp() {
  const field = make("input", {
    id: "name",
    autofocus: true,
    autocomplete: "off",
    value: await ask("own_name", {}),
  });
  const form = fieldForm("What should the league call you?", field, "Go on", async (name) =>
    showSignUp(await ask("sign_up", { name })),
  );
  openDialog("Sign up for a league", form);
}

/** It is asked for by itself, so that no board waits for a league's table. */
async function showLeaguePlace() {
  const place = await ask("league_place", {}).catch(() => null);
  element("league-place").hidden = place === null;
  if (place === null) return;
  const toTable = button("Table", () => goTo(`league=${place.league}`), { "data-name": "league" });
  setChildren(element("league-place"), [make("p", {}, place.words), toTable]);
  leagueListeners.forEach((listener) => listener(place.league));
}

addRoute("league", showLeague);
onFacts(showLeaguePlace);
watchOtherTabs(() => element("league").hidden || showLeague(shownLeague));
