// The time from opening a link to a board that takes a tap, in a browser that has never seen the page.
// The peer is the replay of the same game, which only draws: it has no WebAssembly, and checks nothing.
import assert from "node:assert/strict";
import { join } from "node:path";

import { brake } from "./support/brake.js";
import { launch, setting, SIZES } from "./support/browser.js";
import { host } from "./support/host.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

const ROUNDS = 7;
const FACTOR = 4;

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

const browser = await launch("chromium");

/** @type {(address: string, slowed: "nothing" | "page" | "browser") => Promise<number>} */
async function timeToBoard(address, slowed) {
  const profile = await browser.createBrowserContext();
  const page = await profile.newPage();
  await page.setViewport(SIZES.upright);
  await page.evaluateOnNewDocument(watchForBoard);
  // The new tab has to be done with its own start.
  await new Promise((resolve) => setTimeout(resolve, 500));
  if (slowed === "page") await page.emulateCPUThrottling(FACTOR);
  const release = slowed === "browser" ? brake(browser.process()?.pid ?? assert.fail(), FACTOR) : null;
  try {
    await new Promise((resolve) => setTimeout(resolve, 200));
    await page.goto(address);
    return await page.evaluate(() => Reflect.get(window, "painted"));
  } finally {
    await release?.();
    await profile.close();
  }
}

/** @type {(turns: number, ...terms: string[]) => string} */
function gameAfter(turns, ...terms) {
  const players = [new Terminal(), new Terminal()];
  let message = players[0].invite(...terms);
  for (let turn = 1; turn < turns; turn += 1) message = players[turn % 2].answer(message);
  return message;
}

const GAMES = {
  "Draughtagons, an invitation": gameAfter(1, "draughtagons2"),
  "Homebase, an invitation": gameAfter(1, "homebase"),
  "Homebase, 40 turns": gameAfter(40, "homebase"),
};

const page = await host(setting("PAGE"));
console.log(`Milliseconds, the median of ${ROUNDS}, in ${await browser.version()}\n`);
console.log(
  "| Link | Full speed | Main thread slowed | Whole browser slowed | The replay, so slowed | Ratio |",
);
console.log("|---|---|---|---|---|---|");
for (const [name, message] of Object.entries(GAMES)) {
  const replayFile = join(scratchFolder(), "replay.html");
  new Terminal().run("show", message, "--out", replayFile);
  const replay = await host(replayFile);
  const link = `${page}#${message}`;
  /** @type {number[][]} */
  const samples = [[], [], [], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    samples[0].push(await timeToBoard(link, "nothing"));
    samples[1].push(await timeToBoard(link, "page"));
    samples[2].push(await timeToBoard(link, "browser"));
    samples[3].push(await timeToBoard(replay, "browser"));
  }
  const medians = samples.map((times) => Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1]));
  console.log(`| ${name} | ${medians.join(" | ")} | ${(medians[2] / medians[3]).toFixed(1)} |`);
}
await browser.close();
