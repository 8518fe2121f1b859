// The page in Safari's engine: opening, moving and reloading.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { setting } from "./support/browser.js";
import { host } from "./support/host.js";
import { Terminal } from "./support/terminal.js";
import { A_LOOK } from "./support/visitor.js";
import { eventually, WebKit } from "./support/webkit.js";

/** @type {(me: WebKit, cell: string) => Promise<void>} */
async function place(me, cell) {
  await me.click(`#choices [data-cell="${cell}"] path`);
  await me.read(new RegExp(cell), "#draft");
  await pause(A_LOOK);
  await me.click('#actions [data-name="confirm"]');
}

/** @param {WebKit} me Gives what the Send button puts on the clipboard. */
async function send(me) {
  await me.run(() => {
    navigator.clipboard.writeText = async (sent) => void (document.documentElement.dataset.sent = sent);
  });
  await me.click('[data-name="send"]');
  return eventually(async () => (await me.run(() => document.documentElement.dataset.sent)) ?? assert.fail());
}

test("webkit: a game with sealed dice is opened, played and reloaded", async (context) => {
  const me = await WebKit.launch((end) => context.after(end));
  const [address, friend] = [await host(setting("PAGE")), new Terminal()];
  let message = friend.run("new", "windmills", "--second");
  for (const [mine, theirs] of [
    ["A1", "E6"],
    ["A6", "E1"],
  ]) {
    await me.post("url", { url: "about:blank" });
    await me.post("url", { url: `${address}#${message}` });
    await place(me, mine);
    await me.read(/Copy/, '[data-name="send"]');
    await me.post("refresh");
    message = friend.run("apply", await send(me), theirs);
  }
  const { dice, turns } = friend.verify(message);
  assert.deepEqual({ dice, turns }, { dice: "sealed", turns: 4 });
});
