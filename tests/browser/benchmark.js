// The time from opening a link to a board that takes a tap, turn about with another release's page.
import assert from "node:assert/strict";

import { launch, setting, SIZES } from "./support/browser.js";
import { host } from "./support/host.js";
import { Terminal } from "./support/terminal.js";
import { Visitor } from "./support/visitor.js";

const ROUNDS = 15;

/** Runs in the page, and notes when the pieces have first been painted. */
function watchForBoard() {
  const painted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#pieces > *, #fixtures > *")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { painted });
}

const pages = [setting("PAGE"), process.argv[2] ?? assert.fail("name the page to compare with")];
const hosts = await Promise.all(pages.map(host));
const browser = await launch("chromium");

/** @typedef {{message: string, key?: string}} Link For the guest, with their key if they have played already. */

/** @type {(address: string, link: Link, slowing: number) => Promise<number>} */
async function timeToBoard(address, { message, key }, slowing) {
  const profile = await browser.createBrowserContext();
  if (key) {
    const player = await Visitor.arrive(profile, SIZES.upright, address);
    await player.open();
    await player.fillStorage({ key });
    await player.page.close();
  }
  const page = await profile.newPage();
  await page.setViewport(SIZES.upright);
  await page.evaluateOnNewDocument(watchForBoard);
  await page.emulateCPUThrottling(slowing);
  // The new tab has to be done with its own start.
  await new Promise((resolve) => setTimeout(resolve, 500));
  await page.goto(`${address}#${message}`);
  const time = await page.evaluate(() => Reflect.get(window, "painted"));
  await page.waitForSelector("#actions button");
  await profile.close();
  return time;
}

/** @type {(game: string, rounds: number) => Link} */
function gameAfter(game, rounds) {
  const [creator, guest] = [new Terminal(), new Terminal()];
  let message = creator.invite(game);
  for (let round = 0; round < rounds; round += 1) message = creator.answer(guest.answer(message));
  return { message, key: rounds > 0 ? guest.run("id", "--export") : undefined };
}

const LINKS = {
  "Postal Draughtagons, an invitation": gameAfter("draughtagons2", 0),
  "Homebase, an invitation": gameAfter("homebase", 0),
  "Draughtagons, turn 102": gameAfter("draughtagons", 50),
};

console.log(`The median of ${ROUNDS}, in ${await browser.version()}\n`);
console.log("| Link | Main thread | This page, ms | The other, ms | Ratio |\n|---|---|---|---|---|");
for (const [name, link] of Object.entries(LINKS)) {
  for (const slowing of [1, 4]) {
    /** @type {number[][]} */
    const samples = [[], []];
    for (let round = 0; round < ROUNDS; round += 1)
      for (const [index, address] of hosts.entries())
        samples[index].push(await timeToBoard(address, link, slowing));
    const [ours, theirs] = samples.map((times) => Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]));
    const speed = slowing === 1 ? "full speed" : `slowed ${slowing} times`;
    console.log(`| ${name} | ${speed} | ${ours} | ${theirs} | ${(ours / theirs).toFixed(2)} |`);
  }
}
await browser.close();
