// Real browsers, and what the tests of both pages do with them.
import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";

import axe from "axe-core";
import puppeteer from "puppeteer-core";
import which from "which";

import { layoutFaults } from "./probes.js";

/** @import {Browser, BrowserContext, Page, Viewport} from "puppeteer-core" */

/** Nothing is timed. This only ends a test that waits for what will never come. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;

/** Chromium loads these for each window's address bar, which costs more time than the page does. */
const UNSEEN_FEATURES = [
  "InitialWebUI",
  "PreloadTopChromeWebUI",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
];

/** @satisfies {Record<string, Viewport>} */
export const SIZES = {
  desk: { width: 1280, height: 760 },
  upright: { width: 360, height: 640, hasTouch: true, isMobile: true },
  sideways: { width: 667, height: 375, hasTouch: true, isMobile: true },
};

/** @param {string} name One that tests/browser/run sets. */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set: start this with tests/browser/run`);
}

/** @param {"chromium" | "firefox"} name */
export async function launch(name) {
  const options = { protocolTimeout: 2 * PATIENCE, timeout: PATIENCE };
  if (name === "firefox") {
    const executablePath = process.env.FIREFOX ?? (await which("firefox-esr"));
    return puppeteer.launch({ ...options, browser: "firefox", executablePath });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  args.push(`--disable-features=${UNSEEN_FEATURES.join(",")}`);
  // Chromium refuses to start as root with its sandbox.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({
    ...options,
    args,
    executablePath: process.env.CHROMIUM ?? (await which("chromium")),
  });
}

/**
 * A new tab, with a list of every error that it reports and every request for more than a page.
 * @param {Browser | BrowserContext} browser
 * @param {Viewport} size
 */
export async function watchedTab(browser, size) {
  // In a window of its own, no tab is hidden by another.
  const page = await browser.newPage({ type: "window" });
  await page.setViewport(size);
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const isOwn = /^(blob|data):|\.html(#|$)|\/favicon\.ico$/.test(request.url());
    if (!isOwn) faults.push(request.url());
  });
  return { page, faults };
}

/** @type {(page: Page, selector: string) => Promise<string>} */
export const textOf = (page, selector) =>
  page.$eval(selector, (node) => /** @type {HTMLElement} */ (node).innerText);

/** @type {(page: Page, selector: string) => Promise<boolean>} */
export const isShown = (page, selector) =>
  page.$$eval(selector, (nodes) => nodes.some((node) => node.checkVisibility()));

/** @type {(page: Page, selector: string) => Promise<{left: number, top: number, right: number, bottom: number, width: number, height: number}>} */
export const boxOf = (page, selector) =>
  page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());

/** @type {(page: Page, name: string, value: string) => Promise<void>} */
export const prefer = (page, name, value) => page.emulateMediaFeatures([{ name: `prefers-${name}`, value }]);

/** @type {(page: Page, what: "notes" | "moved") => Promise<string>} */
export const recorded = (page, what) =>
  page.evaluate((key) => document.documentElement.dataset[key] ?? "", what);

/** @type {(page: Page, name: string, scheme?: string) => Promise<void>} With SCREENSHOTS set to a folder, leaves a picture there. */
export async function photograph(page, name, scheme = "light") {
  if (!process.env.SCREENSHOTS) return;
  await mkdir(process.env.SCREENSHOTS, { recursive: true });
  const path = join(process.env.SCREENSHOTS, `${name}-${page.viewport()?.width}-${scheme}`);
  await page.screenshot({ path: `${path}.png` });
}

/**
 * Checks a screen with axe-core in light and dark, and that a finger can work it.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  for (const scheme of ["dark", "light"]) {
    await prefer(page, "color-scheme", scheme);
    const violations = await page.evaluate(async () => {
      const finite = document.getAnimations().filter((it) => it.effect?.getTiming().iterations === 1);
      await Promise.allSettled(finite.map((animation) => animation.finished));
      const checker = /** @type {typeof axe} */ (Reflect.get(window, "axe"));
      const results = await checker.run(
        { exclude: ["svg [aria-hidden], svg[aria-hidden]"] },
        { preload: false },
      );
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
      );
    });
    await photograph(page, name, scheme);
    assert.deepEqual(violations, [], `${name}, ${scheme}`);
  }
  assert.deepEqual(await page.evaluate(layoutFaults), [], name);
}

/** @param {Page} page */
export async function assertBoardHasMostOfTheScreen(page) {
  const board = await boxOf(page, "#window");
  const { width, height } = page.viewport() ?? assert.fail();
  assert.ok(board.width * board.height > 0.5 * width * height, `${board.width} × ${board.height}`);
}
