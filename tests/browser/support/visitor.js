// Someone at the playing page, who has only what is on its screen.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import { boxOf, isShown, setting, textOf, watchedTab } from "./browser.js";

/** @import {AddressInfo} from "node:net" */
/** @import {BrowserContext, KeyInput, Page, Viewport} from "puppeteer-core" */

/** Longer than the page waits before a press can confirm. */
const A_LOOK = 450;

/** A static host for the page, on this machine. */
export async function host() {
  const page = await readFile(setting("PAGE"));
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(page));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  server.unref();
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/pbm.html`;
}

/** Runs in the page. A headless browser has no chat to share to, so what the page sends is kept to be read. */
function catchWhatIsSent() {
  /** @type {(how: string, text?: string) => Promise<void>} */
  const keep = async (how, text) => void Object.assign(document.documentElement.dataset, { how, sent: text });
  navigator.share = (data) => keep("share", data?.text);
  if (isSecureContext) navigator.clipboard.writeText = (text) => keep("copy", text);
}

/** Runs in the page. */
function hurryAnimations() {
  const { play } = Animation.prototype;
  Animation.prototype.play = function () {
    play.call(this);
    this.finish();
  };
}

/** Runs in the page, and keeps count of the requests that its worker has yet to answer. */
function countRequests() {
  let open = 0;
  const add = (/** @type {number} */ more) =>
    (document.documentElement.dataset.open = String((open += more)));
  window.Worker = class extends Worker {
    /** @param {string | URL} source */
    constructor(source) {
      super(source);
      this.addEventListener("message", ({ data }) => "reply" in data && add(-1));
    }
    /** @param {object} message */
    postMessage(message) {
      if ("request" in message) add(1);
      super.postMessage(message);
    }
  };
}

/** Runs in the page. */
function isAtRest() {
  const isMoving = document.querySelector('#table:not([hidden], .history) #stage[aria-busy="true"]');
  return document.documentElement.dataset.open === "0" && !isMoving;
}

export class Visitor {
  /** @type {(context: BrowserContext, size: Viewport, address: string, isHurried?: boolean) => Promise<Visitor>} */
  static async arrive(context, size, address, isHurried = true) {
    const { page, faults } = await watchedTab(context, size);
    await page.evaluateOnNewDocument(catchWhatIsSent);
    await page.evaluateOnNewDocument(countRequests);
    if (isHurried) await page.evaluateOnNewDocument(hurryAnimations);
    return new Visitor(page, faults, address);
  }

  /**
   * @param {Page} page
   * @param {string[]} faults
   * @param {string} address
   */
  constructor(page, faults, address) {
    this.page = page;
    this.faults = faults;
    this.address = address;
    this.choicesMade = 0;
  }

  async rest() {
    await this.page.waitForFunction(isAtRest, { polling: 15 });
  }

  /** Takes as long as a person does to see what is asked. */
  async look() {
    await new Promise((resolve) => setTimeout(resolve, A_LOOK));
  }

  /** Loads the page afresh, as a link from a chat does. */
  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(fragment ? `${this.address}#${fragment}` : this.address);
    await this.rest();
  }

  async reload() {
    await this.page.reload();
    await this.rest();
  }

  /** @type {(text: string, how?: "paste" | "drop") => Promise<void>} A drop is of a file. */
  async give(text, how = "paste") {
    const send = (/** @type {string} */ text, /** @type {string} */ how) => {
      const transfer = new DataTransfer();
      if (how === "drop") transfer.items.add(new File([text], "saved.eml"));
      else transfer.setData("text/plain", text);
      const event = new Event(how, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { clipboardData: transfer, dataTransfer: transfer }));
    };
    await this.page.evaluate(send, text, how);
    await this.rest();
  }

  /** @param {string} selector */
  async tap(selector) {
    await this.page.$eval(
      selector,
      (node) => node.closest("#board") ?? node.scrollIntoView({ block: "nearest" }),
    );
    const { left, top, width, height } = await boxOf(this.page, selector);
    const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
    await (this.page.viewport()?.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.rest();
  }

  /** @param {string} label What a button in sight says. The dialog's come first. */
  async press(label) {
    const found = await this.page.evaluate((label) => {
      document.querySelector("[data-wanted]")?.removeAttribute("data-wanted");
      const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
      const usable = buttons.filter((button) => button.checkVisibility() && !button.disabled);
      const labels = usable.map((button) => button.ariaLabel ?? button.innerText);
      usable[labels.findIndex((text) => text.startsWith(label))]?.setAttribute("data-wanted", "");
      return labels;
    }, label);
    assert.ok(await this.page.$("[data-wanted]"), `no button says "${label}" among ${found.join(" | ")}`);
    await this.tap("[data-wanted]");
  }

  /** @param {string} label */
  async fromMenu(label) {
    await this.press("Menu");
    await this.press(label);
  }

  /** @param {string} label The answer to a question. */
  async answer(label) {
    await this.look();
    await this.press(label);
  }

  /** @param {KeyInput[]} keys */
  async type(...keys) {
    for (const key of keys) {
      // Keys that come faster than this are taken for a paste, and confirm nothing.
      await this.page.keyboard.press(key, { delay: 80 });
      await this.rest();
    }
  }

  /** @param {string} move Such as G7-F6, or E5xG7. */
  async tapCells(move) {
    for (const cell of move.match(/[A-Z]+\d+/g) ?? []) await this.tap(`#choices [data-cell="${cell}"] path`);
  }

  /** @param {string} selector */
  text(selector = "#notes") {
    return textOf(this.page, selector);
  }

  /** @param {string} selector */
  sees(selector) {
    return isShown(this.page, selector);
  }

  mayConfirm() {
    return this.sees('#actions [data-name="confirm"]');
  }

  /** Taps one of the things that the screen offers in sight, and tells whether there was one. */
  async chooseSomething() {
    const offered = await this.page.evaluate(() => {
      const inSight = [...document.querySelectorAll("#choices [data-cell]")].filter((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#window");
      });
      const cells = (/** @type {string} */ kind) =>
        inSight
          .filter((cell) => cell.matches(kind))
          .map((cell) => `[data-cell="${cell.getAttribute("data-cell")}"] path`);
      const buttons = (/** @type {string} */ selector) =>
        [...document.querySelectorAll(selector)].map(
          (button) => `[data-name="${button.getAttribute("data-name")}"]`,
        );
      const turns = buttons('#actions :is([data-name="left"], [data-name="right"])');
      return [
        buttons(".words button"),
        cells(".attack"),
        cells(".lit"),
        cells(".pickable"),
        [...turns, ...cells(".unlit")],
      ];
    });
    const choices = offered.find((kind) => kind.length > 0) ?? [];
    this.choicesMade += 1;
    if (choices.length > 0) await this.tap(choices[(this.choicesMade * 7919) % choices.length]);
    return choices.length > 0;
  }

  /** Puts some legal turn on the board, and leaves it unconfirmed. */
  async chooseTurn() {
    // Where a pass is allowed, confirming is on offer from the start.
    if (await this.mayConfirm()) for (let n = 0; n < 3; n += 1) await this.chooseSomething();
    while (!(await this.mayConfirm())) assert.ok(await this.chooseSomething(), await this.text());
  }

  async confirm() {
    await this.tap('#actions [data-name="confirm"]');
    if (!(await this.text("#complaint")).includes("too soon")) return;
    await this.look();
    await this.tap('#actions [data-name="confirm"]');
  }

  async playTurn() {
    await this.chooseTurn();
    await this.confirm();
    assert.equal(await this.text("#complaint"), "");
  }

  /** Presses the one button that sends the reply, and gives what the friend gets. */
  async send() {
    await this.page.evaluate(() => delete document.documentElement.dataset.sent);
    await this.tap('[data-name="send"]');
    await this.page.waitForSelector("html[data-sent]");
    return this.page.evaluate(() => document.documentElement.dataset.sent ?? "");
  }

  /** The game as text, for one that is not played by message. */
  async message() {
    await this.fromMenu("Show as a message");
    const text = await this.page.$eval("textarea#outbox", (field) => field.value);
    await this.press("Close");
    return text;
  }

  /** @type {(game: string, ...choices: string[]) => Promise<void>} */
  async start(game, ...choices) {
    await this.open();
    await this.tap(`.tile[data-name="${game}"]`);
    for (const choice of choices) await this.press(choice);
    await this.press("Start");
  }

  /** What stands on each cell, as `pbm verify --json` names it. */
  async board() {
    const pieces = await this.page.$$eval("#pieces > [data-at]", (nodes) =>
      nodes.map((node) => [node.getAttribute("data-at"), node.firstElementChild?.ariaLabel]),
    );
    return Object.fromEntries(pieces);
  }
}
