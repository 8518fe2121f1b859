// The first screen: the games that wait, and those that can be started.
import { element, make } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { openInbox } from "./messages.js";
import { openOwnName } from "./names.js";
import { addRoute, goTo } from "./routes.js";
import { openSeat, storageCard } from "./seat.js";
import { watchOtherTabs } from "./tabs.js";
import { button, openDialog, picture, redraw, showScreen } from "./widgets.js";

/** @import {Offer, Row, Standing} from "./protocol.js" */

const GROUPS = { yours: "Your turn", theirs: "Waiting for a reply", over: "Finished" };

/** @type {(row: Row, offers: Offer[]) => HTMLElement} */
function gameRow({ id, game, title, opponent, state, group }, offers) {
  const offer = offers.find(({ name }) => name === game);
  const words = make("span", {}, make("b", {}, title), make("small", {}, opponent), make("small", {}, state));
  const attributes = { class: `row ${group}`, "data-name": id };
  return make(
    "li",
    {},
    button([offer && picture(offer.picture), words], () => goTo(`game=${id}`), attributes),
  );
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
    "It cannot vouch for itself: whoever gave you the page could have changed it. Other pages at the same host, or on the same disk in some browsers, can read what it stores.",
    "A friend can also answer with the pbm program, in a terminal.",
  ];
  openDialog("About this page", ...paragraphs.map((text) => make("p", {}, text)));
}

/** @type {(title: string, kind: string, items: HTMLElement[]) => HTMLElement | false} */
const listSection = (title, kind, items) =>
  items.length > 0 && make("section", {}, make("h2", {}, title), make("ul", { class: kind }, ...items));

async function showHome() {
  const { offers, rows, standings, notices, has_key } = await ask("home", {});
  /** @param {keyof typeof GROUPS} group */
  const games = (group) => {
    const items = rows.filter((row) => row.group === group).map((row) => gameRow(row, offers));
    return listSection(GROUPS[group], "rows", items);
  };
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
    games("yours"),
    games("theirs"),
    listSection("Start a game", "tiles", tiles(false)),
    listSection("The longer classic rules", "tiles", tiles(true)),
    standings.length > 0 && standingsSection(standings),
    games("over"),
    make(
      "footer",
      { class: "choices" },
      button("Your seat", openSeat),
      button("Your name", openOwnName),
      button("About", openAbout),
    ),
  ]);
  showScreen("home", "pbm");
}

addRoute("home", showHome);
watchOtherTabs(() => element("home").hidden || showHome());
