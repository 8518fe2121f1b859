// The app under webxdc-dev, the specification's own simulator, whose updates come by a websocket.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, setting, SIZES } from "./support/browser.js";
import { eventually, freePort } from "./support/mail-servers.js";
import { APP } from "./support/messenger.js";
import { scratchFolder } from "./support/terminal.js";
import { Visitor } from "./support/visitor.js";

const browser = await launch("chromium");
after(() => browser.close());

/** @returns {Promise<{port: number}[]>} Its two instances of the app. */
async function startSimulator() {
  const program = new URL("node_modules/@webxdc/webxdc-dev/dist/backend/cli.js", import.meta.url);
  const loopback = new URL("support/loopback.js", import.meta.url);
  const words = ["--import", loopback.href, fileURLToPath(program), "run", APP];
  const simulator = spawn(process.execPath, [...words, "--port", String(await freePort())], {
    env: { ...process.env, TMPDIR: scratchFolder() },
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => simulator.kill());
  let printed = "";
  simulator.stdout.on("data", (text) => (printed += text));
  const port = await eventually("webxdc-dev", async () => /frontend on \S+:(\d+)\s/.exec(printed)?.[1]);
  return (await fetch(`http://127.0.0.1:${port}/instances`)).json();
}

/** @param {{port: number}} instance */
async function openInstance({ port }) {
  const address = `http://127.0.0.1:${port}/index.html`;
  const visitor = await Visitor.arrive(await browser.createBrowserContext(), SIZES.desk, address);
  // The simulator clears an instance's storage when it first connects, and reloads it.
  let loads = 0;
  visitor.page.on("domcontentloaded", () => (loads += 1));
  await visitor.page.goto(address);
  await eventually("the reload", async () => loads > 1);
  await visitor.waitToRead(/Start a game/, "#home");
  return visitor;
}

test("two instances play each other under webxdc-dev", async () => {
  const [first, second] = await startSimulator();
  const [ann, bob] = [await openInstance(first), await openInstance(second)];
  await ann.tap('.tile[data-name="draughtagons2"]');
  await ann.press("Start");
  await ann.play("H8-G7");
  await ann.waitToRead(/Send again/, "#table");
  await bob.waitToRead(new RegExp(`Instance ${first.port}`), "#home");
  await bob.tap("#home .row");
  await bob.play("D1-E1");
  await ann.waitToRead(/D1/, "#recent");
  assert.deepEqual(await ann.board(), await bob.board());
});

test("the plain page may connect to nothing", () => {
  const [, policy] = /Policy" content="([^"]*)"/.exec(readFileSync(setting("PAGE"), "utf8")) ?? [];
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /connect-src|'self'/);
});
