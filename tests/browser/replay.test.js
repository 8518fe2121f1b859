// Plays the pages that examples/pictures.rs wrote to the folder in PAGES, by their buttons and keys alone.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
import which from "which";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{is: string, values: number[], throws: number[][]}} Action */
/** @typedef {{heading: string, notes: string[], beats: [Action, unknown][]}} Turn */

const PAGES = process.env.PAGES ?? assert.fail("PAGES is not set: start this test with tests/browser/run");
/** The actions that each game's replay must animate. */
const GAMES = {
  draughtagons: ["step", "jump", "remove"],
  windmills: ["appear", "jump", "remove"],
  astrologic: ["turn", "fall"],
  oflameron: ["slide", "fall"],
  homebase: ["step", "combat", "appear"],
};

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? (await which("chromium")) });
after(() => browser.close());

/** Runs in the page, and records every note that it sounds and every class of thing that it moves. */
function listen() {
  const { dataset } = document.documentElement;
  Object.assign(dataset, { notes: "", moved: "" });
  const glide = AudioParam.prototype.exponentialRampToValueAtTime;
  /** @type {(this: AudioParam, value: number, time: number) => AudioParam} */
  AudioParam.prototype.exponentialRampToValueAtTime = function (value, time) {
    // Volumes are below 1, and pitches above.
    if (value > 1) dataset.notes += `${Math.round(value)} `;
    return glide.call(this, value, time);
  };
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      dataset.moved += `[${/** @type {Element} */ (node).getAttribute("class")}]`;
    }
  }).observe(/** @type {Element} */ (document.getElementById("moving")), { childList: true });
}

/**
 * A test of one page, which also fails if the page reports an error or asks for anything but itself.
 * @param {string} name
 * @param {string} title
 * @param {(page: Page, turns: Turn[]) => Promise<void>} body
 */
function onPage(name, title, body) {
  test(`${name}: ${title}`, async (context) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    context.after(() => page.close());
    // A long Homebase turn takes a while to play.
    page.setDefaultTimeout(180_000);
    const address = pathToFileURL(join(PAGES, `${name}.html`)).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() === address || faults.push(request.url()));
    await page.goto(address);
    await page.evaluate(listen);
    await body(page, JSON.parse((await page.textContent("#film")) ?? "").turns);
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, what: "notes" | "moved") => Promise<string>} */
const recorded = async (page, what) => (await page.getAttribute("html", `data-${what}`)) ?? "";
/** @type {(page: Page, turns: number) => Promise<void>} */
const scrubTo = (page, turns) => page.fill("#scrub", String(turns));
/** @type {(page: Page) => Promise<number>} */
const positionOf = async (page) => Number(await page.inputValue("#scrub"));
/** @type {(turns: Turn[], kind: string) => number} */
const firstWith = (turns, kind) =>
  turns.findIndex((turn) => turn.beats.some(([action]) => action.is === kind));

/**
 * Steps through one turn, and waits until it is over. Its marks come while new pieces are still fading in.
 * @param {Page} page
 */
async function stepOnce(page) {
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(
    () => document.querySelector("#marks > g") && !document.querySelector("#moving > *"),
  );
}

/**
 * All that stands on the board or beside it, in no particular order.
 * @param {Page} page
 */
function boardOf(page) {
  return page.$$eval("#marks > *, #fixtures > *, #pieces > *, #moving > *, #panels", (nodes) =>
    nodes.map((node) => node.outerHTML).sort(),
  );
}

for (const [game, kinds] of Object.entries(GAMES)) {
  onPage(game, "each action is animated, and ends where scrubbing does", async (page, turns) => {
    for (const key of "ss") await page.keyboard.press(key);
    assert.equal(await page.innerText("#speed"), "4×");
    for (const kind of kinds) {
      const index = firstWith(turns, kind);
      assert.notEqual(index, -1, `the game has no ${kind}`);
      await scrubTo(page, index);
      const [before, moved] = [await boardOf(page), await recorded(page, "moved")];
      await stepOnce(page);
      const animated = await boardOf(page);
      assert.notDeepEqual(animated, before);
      assert.notEqual(await recorded(page, "moved"), moved, `nothing moved for ${kind}`);
      await page.keyboard.press("Home");
      await scrubTo(page, index + 1);
      assert.deepEqual(await boardOf(page), animated);
    }
  });

  onPage(game, "it plays to a large banner, which stays", async (page, turns) => {
    assert.match(await page.innerText("#caption"), /one key signs everything/);
    assert.equal(await page.locator("#turns li").count(), turns.length + 1);
    await scrubTo(page, turns.length - 2);
    assert.ok(await page.isHidden("#banner"));
    await page.dblclick("#speed");
    await page.click("#play");
    await page.waitForSelector("#banner");
    await page.click("#next");
    await page.click("#window");
    assert.match(await page.innerText("#headline"), /wins|Draw/);
    assert.ok((await page.$eval("#headline", (node) => parseFloat(getComputedStyle(node).fontSize))) >= 48);
    assert.ok(await page.isVisible("#banner"));
    assert.equal(await page.innerText("#play"), "Play");
  });
}

onPage("windmills", "buttons, keys and the list all move through the game", async (page, turns) => {
  const end = turns.length;
  /** @type {[string, string, number][]} */
  const controls = [
    ["#last", "End", end],
    ["#back", "ArrowLeft", end - 1],
    ["#first", "Home", 0],
    ["#back", "ArrowLeft", 0],
    ["#next", "ArrowRight", 1],
  ];
  for (const [button, , expected] of controls) {
    await page.click(button);
    assert.equal(await positionOf(page), expected, button);
  }
  for (const [, key, expected] of controls) {
    await page.keyboard.press(key);
    assert.equal(await positionOf(page), expected, key);
  }
  await page.locator("#turns li").nth(4).click();
  assert.equal(await positionOf(page), 4);
  assert.equal(
    await page.innerText("#turns [aria-current]"),
    [turns[3].heading, ...turns[3].notes].join("\n"),
  );
});

onPage("astrologic", "a pause freezes a turn, and a jump leaves nothing of it", async (page) => {
  const start = await boardOf(page);
  await page.$eval("#play", (button) => [1, 2].forEach(() => /** @type {HTMLElement} */ (button).click()));
  assert.equal(await page.evaluate(() => document.getAnimations().at(-1)?.playState), "paused");
  await page.keyboard.press(" ");
  await page.waitForSelector("#turns li:nth-child(n + 3)[aria-current]");
  await page.keyboard.press("Home");
  assert.deepEqual(await boardOf(page), start);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

onPage("homebase", "tiles are at least 40 pixels, even on a phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const base = await page.locator('#fixtures [aria-label="red-base"]').boundingBox();
  assert.ok(base && base.width >= 40 && base.height >= 40);
});

onPage("homebase", "a fight is followed, with its dice, swings and sound", async (page, turns) => {
  const index = firstWith(turns, "combat");
  const fights = turns[index].beats.map(([action]) => action).filter((action) => action.is === "combat");
  const { values, throws } = fights[fights.length - 1];
  await scrubTo(page, index);
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => {
    const [fighter, view] = [".fighting", "#window"].map((part) =>
      document.querySelector(part)?.getBoundingClientRect(),
    );
    if (!fighter || !view) return false;
    return (
      fighter.left >= view.left &&
      fighter.right <= view.right &&
      fighter.top >= view.top &&
      fighter.bottom <= view.bottom
    );
  });

  await page.waitForSelector("#marks > g", { state: "attached" });
  const faces = throws[throws.length - 1];
  assert.ok(await page.isVisible("#dice"));
  assert.deepEqual(
    await page.$$eval(".die", (dice) => dice.map((die) => die.querySelectorAll(".pip").length)),
    faces,
  );
  assert.deepEqual(
    await page.locator("#dice p").allTextContents(),
    values.map((n, i) => `${n} += ${n + faces[i]}`),
  );
  assert.match(await recorded(page, "notes"), /1180 1730 2610/);
});

/** @type {[string, RegExp, number][]} */
const ENDINGS = [
  ["won", /victory/i, 1],
  ["lost", /defeat/i, -1],
];
for (const [name, verdict, direction] of ENDINGS) {
  onPage(name, "the ending has its own tune, unless muted", async (page) => {
    await page.click("#mute");
    await page.keyboard.press("End");
    assert.match(await page.innerText("#banner"), verdict);
    assert.equal(await recorded(page, "notes"), "");

    for (const key of ["Home", "m", "End"]) await page.keyboard.press(key);
    const notes = (await recorded(page, "notes")).trim().split(" ").map(Number);
    // Each note comes with the one an octave below.
    assert.equal(Math.sign(notes[notes.length - 2] - notes[0]), direction);
  });
}

const MARKUP = "<b id=stray>bold</b>";
const plain = await readFile(join(PAGES, "won.html"), "utf8");
const marked = plain.replace(
  /(?<="(?:heading|headline|reason)":"|base [A-Z]+\d+: )/g,
  MARKUP.replaceAll("<", "\\u003c"),
);
await writeFile(join(PAGES, "markup.html"), marked);
onPage("markup", "a game's words stay text", async (page) => {
  await page.keyboard.press("End");
  for (const part of ["#turns", "#panels", "#headline", "#reason"]) {
    assert.ok((await page.innerText(part)).includes(MARKUP), part);
  }
  assert.equal(await page.locator("#stray").count(), 0);
});
