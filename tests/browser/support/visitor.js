// Someone at the playing page, who has only what is on its screen.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { boxOf, isShown, textOf, watchedTab } from "./browser.js";
import { catchWhatIsSent, choicesOnOffer, countOpenWork, hurryAnimations, isAtRest } from "./probes.js";
import { scratchFolder } from "./terminal.js";

/** @import {BrowserContext, KeyInput, Page, Viewport} from "puppeteer-core" */

/** Longer than the page waits before a press can confirm. */
export const A_LOOK = 450;

export class Visitor {
  /** @type {(context: BrowserContext, size: Viewport, address: string, isHurried?: boolean) => Promise<Visitor>} */
  static async arrive(context, size, address, isHurried = true) {
    const { page, faults } = await watchedTab(context, size);
    await page.evaluateOnNewDocument(catchWhatIsSent);
    await page.evaluateOnNewDocument(countOpenWork);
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
    await this.paste(text, how);
    await this.rest();
  }

  /** @param {string[]} texts */
  async dropFiles(...texts) {
    await this.page.evaluate((texts) => {
      const dataTransfer = new DataTransfer();
      texts.forEach((text) => dataTransfer.items.add(new File([text], "saved.txt")));
      document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
    }, texts);
    await this.rest();
  }

  /** @type {(text: string, how?: "paste" | "drop") => Promise<void>} As `give`, with no wait for the board. */
  async paste(text, how = "paste") {
    const send = (/** @type {string} */ text, /** @type {string} */ how) => {
      const transfer = new DataTransfer();
      if (how === "drop") transfer.items.add(new File([text], "saved.eml"));
      else transfer.setData("text/plain", text);
      const event = new Event(how, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { clipboardData: transfer, dataTransfer: transfer }));
    };
    await this.page.evaluate(send, text, how);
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
    return this.sees('#actions [data-name="confirm"]:enabled');
  }

  /** Taps one of the things that the screen offers in sight, and tells whether there was one. */
  async chooseSomething() {
    const offered = await this.page.evaluate(choicesOnOffer);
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
    for (const [selector, words] of [
      ["#complaint", "too soon"],
      ["#prompt", "Stay where you are"],
      ["#prompt", "Is this the newest message"],
    ]) {
      if (!(await this.text(selector)).includes(words)) continue;
      await this.look();
      await this.tap('#actions [data-name="confirm"]');
    }
  }

  async playTurn() {
    await this.chooseTurn();
    await this.confirm();
    assert.equal(await this.text("#complaint"), "");
  }

  /** @param {string} move */
  async play(move) {
    await this.tapCells(move);
    await this.confirm();
    assert.equal(await this.text("#complaint"), "");
  }

  /** Presses the one button that sends the reply, and gives what the friend gets. */
  send() {
    return this.caught(() => this.tap('[data-name="send"]'));
  }

  /** @param {string} label Of a button that shares or copies something, which this gives. */
  handedOverBy(label) {
    return this.caught(() => this.press(label));
  }

  /** @param {() => Promise<void>} act */
  async caught(act) {
    await this.page.evaluate(() => delete document.documentElement.dataset.sent);
    await act();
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

  /** Downloads a backup from a game's menu, and gives the file that the browser has saved. */
  async saveBackup() {
    const downloadPath = scratchFolder();
    const session = await this.page.browser().target().createCDPSession();
    const browserContextId = this.page.browserContext().id;
    const behaviour = { browserContextId, downloadPath, eventsEnabled: true };
    await session.send("Browser.setDownloadBehavior", { behavior: "allow", ...behaviour });
    const saved = new Promise((resolve) =>
      session.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve(null)),
    );
    await this.fromMenu("Your player key");
    await this.press("Backup");
    await this.press("Download it");
    await saved;
    await this.press("I have kept it");
    return join(downloadPath, readdirSync(downloadPath)[0]);
  }

  /** @type {(label: string, path: string) => Promise<void>} */
  async chooseFile(label, path) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.press(label)]);
    await chooser.accept([path]);
  }

  /** @type {(title: string) => Promise<string>} Waits for a dialog, and gives its words. */
  async dialog(title) {
    const isOpen = (/** @type {string} */ title) =>
      document.querySelector("dialog[open] h2")?.textContent === title;
    await this.page.waitForFunction(isOpen, { polling: 15 }, title);
    await this.rest();
    return this.text("dialog .body");
  }

  /** @type {(pattern: RegExp, selector?: string) => Promise<void>} For words that come with nothing pressed. */
  async waitToRead(pattern, selector = "#notes") {
    const isThere = (/** @type {string} */ source, /** @type {string} */ selector) =>
      new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
    await this.page.waitForFunction(isThere, { polling: 15 }, pattern.source, selector);
    await this.rest();
  }

  /** @type {(files: Record<string, string>, settings?: Record<string, boolean>) => Promise<void>} The page must be open. */
  fillStorage(files, settings = {}) {
    /** @type {Visitor["fillStorage"]} */
    const fill = async (files, settings = {}) => {
      const opening = indexedDB.open("pbm", 1);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction(["files", "settings"], "readwrite");
      for (const [name, text] of Object.entries(files))
        transaction.objectStore("files").put(new TextEncoder().encode(text), name);
      for (const [name, value] of Object.entries(settings))
        transaction.objectStore("settings").put(value, name);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    };
    return this.page.evaluate(fill, files, settings);
  }

  /** The names of all that the page has stored for its player. */
  storedNames() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const database = indexedDB.open("pbm");
          database.onsuccess = () => {
            const names = database.result.transaction("files").objectStore("files").getAllKeys();
            names.onsuccess = () => resolve(names.result);
          };
        }),
    );
  }

  /** What stands on each cell, as `pbm verify --json` names it. */
  async board() {
    const pieces = await this.page.$$eval("#pieces > [data-at]", (nodes) =>
      nodes.map((node) => [node.getAttribute("data-at"), node.firstElementChild?.ariaLabel]),
    );
    return Object.fromEntries(pieces);
  }
}
