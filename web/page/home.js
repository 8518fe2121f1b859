// The first screen: the games that wait, and those that can be started.
import { element, make } from "../../src/render/page/dom.js";
import { ask, messenger } from "./engine.js";
import { leaguesSection, openSignUp } from "./league.js";
import { openInbox } from "./messages.js";
import { openOwnName } from "./names.js";
import { addRoute, goTo } from "./routes.js";
import { openSeat, storageCard } from "./seat.js";
import { watchOtherTabs } from "./tabs.js";
import { button, openDialog, picture, redraw, showScreen } from "./widgets.js";

/** @import {Offer, Row, Section, Standing} from "./protocol.js" */

/** How many rows a section that may be folded shows at once. */
const UNFOLDED_ROWS = 4;

/** @param {Row} row */
function gameRow({ id, title, company, state, detail, part }) {
  const words = make(
    "span",
    {},
    make("b", {}, title),
    make("small", {}, company),
    make("small", { class: "state" }, state),
    make("small", {}, detail),
  );
  const position = make("span", { class: "position", "data-game": id });
  const attributes = { class: `row ${part}`, "data-name": id };
  return make(
    "li",
    {},
    button([position, words], () => goTo(`game=${id}`), attributes),
  );
}

/** @param {Row[]} rows */
const rowList = (rows) => make("ul", { class: "rows" }, ...rows.map(gameRow));

/** @type {(summary: string, content: HTMLElement[], id?: string) => HTMLElement} */
function fold(summary, content, id) {
  const details = make("details", id ? { id } : {}, make("summary", {}, summary), ...content);
  details.addEventListener("toggle", drawPositions);
  return details;
}

/** @param {Section} section */
function listSection({ heading, may_be_folded, rows }) {
  const shown = may_be_folded ? UNFOLDED_ROWS : rows.length;
  const rest = rows.slice(shown);
  const more = rest.length > 0 && fold(`${rest.length} more`, [rowList(rest)]);
  return make("section", {}, make("h2", {}, heading), rowList(rows.slice(0, shown)), more);
}

/** @param {Row[]} rows */
function putAwaySection(rows) {
  const words = make("p", { class: "faint" }, "Their results still count. Open one to bring it back.");
  return fold(`Games put away: ${rows.length}`, [words, rowList(rows)], "put-away");
}

/** One at a time, so that a tap on a row never waits behind the whole list. */
async function drawPositions() {
  const nextPlace = () =>
    document.querySelector("#home:not([hidden]) [data-game]:not(details:not([open]) *)");
  for (let place = nextPlace(); place; place = nextPlace()) {
    const id = place.getAttribute("data-game") ?? "";
    place.removeAttribute("data-game");
    // The list tells of a game that cannot be read.
    const svg = await ask("position", { id }).catch(() => null);
    if (svg !== null) place.replaceWith(picture(svg));
  }
}

/** @param {Offer} offer */
function offerTile({ name, title, summary, picture: svg }) {
  const content = [picture(svg), make("b", {}, title), make("small", {}, summary)];
  return make(
    "li",
    {},
    button(content, () => goTo(`new=${name}`), { class: "tile", "data-name": name }),
  );
}

/** @param {Standing[]} standings */
function standingsSection(standings) {
  const headings = ["Player", "Won", "Drawn", "Lost"].map((text) => make("th", { scope: "col" }, text));
  const lines = standings.map(({ name, tally }) => {
    const counts = [tally.won, tally.drawn, tally.lost].map((count) => make("td", {}, String(count)));
    return make("tr", {}, make("th", { scope: "row" }, name), ...counts);
  });
  const head = make("thead", {}, make("tr", {}, ...headings));
  const scores = make("table", { id: "standings" }, head, make("tbody", {}, ...lines));
  return make("section", {}, make("h2", {}, "Standings"), scores);
}

function openAbout() {
  const paragraphs = [
    "This one file is all of pbm. It uses no network and no account. A whole game travels in each message, and nobody can change a move in it unnoticed.",
    "Use it only if you trust whoever gave it to you, since they could have changed it. Other pages on the same website can read your player key. In some browsers, so can other files on your disk.",
    "A friend can also answer with the pbm program, in a terminal.",
  ];
  openDialog("About this page", ...paragraphs.map((text) => make("p", {}, text)));
}

/** @type {(title: string, tiles: HTMLElement[]) => HTMLElement} */
const tileSection = (title, tiles) =>
  make("section", {}, make("h2", {}, title), make("ul", { class: "tiles" }, ...tiles));

async function showHome() {
  const { offers, sections, leagues, put_away, standings, notices, has_key } = await ask("home", {});
  /** @param {boolean} classic */
  const tiles = (classic) => offers.filter((offer) => offer.is_classic === classic).map(offerTile);
  redraw(element("home"), [
    make(
      "header",
      {},
      make("div", {}, make("h1", {}, "pbm"), make("p", {}, "Board games by message")),
      button("Open a message", openInbox, { class: "primary", "data-name": "inbox" }),
    ),
    storageCard(has_key),
    ...notices.map(({ text }) => make("p", { class: "card alarm" }, text)),
    leaguesSection(leagues),
    ...sections.map(listSection),
    standings.length > 0 && standingsSection(standings),
    put_away.length > 0 && putAwaySection(put_away),
    tileSection("Start a game", tiles(false)),
    tileSection("The classic rules", tiles(true)),
    make(
      "footer",
      { class: "choices" },
      button("Your player key", openSeat),
      !messenger && button("Your name", openOwnName),
      button("Sign up for a league", openSignUp),
      button("About", openAbout),
    ),
  ]);
  showScreen("home", "pbm");
  drawPositions();
}

addRoute("home", showHome);
watchOtherTabs(() => element("home").hidden || showHome());
