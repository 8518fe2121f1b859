// WebKitGTK, which shares Safari's engine. Puppeteer cannot drive it, so this speaks plain WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

import { PATIENCE } from "./browser.js";

/** @import {AddressInfo} from "node:net" */

/** The driver cannot choose a port itself. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @type {<T>(attempt: () => Promise<T>) => Promise<T>} Tries again until nothing is thrown. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE; ; await pause(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** @type {(method: string, address: string, body?: object) => Promise<any>} */
async function command(method, address, body) {
  const { value } = await (await fetch(address, { method, body: JSON.stringify(body) })).json();
  assert.ok(!value?.error, `${address}: ${value?.error} ${value?.message}`);
  return value;
}

export class WebKit {
  /** @param {(end: () => Promise<unknown>) => void} after Is given what ends the browser. */
  static async launch(after) {
    const port = await freePort();
    const words = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
    // In a group of their own, the display and the browser end with the driver.
    const driver = spawn("xvfb-run", words, { detached: true, stdio: "ignore" });
    await once(driver, "spawn");
    after(async () => process.kill(-(driver.pid ?? assert.fail())));
    const address = `http://127.0.0.1:${port}`;
    await eventually(() => command("GET", `${address}/status`));
    const { sessionId } = await command("POST", `${address}/session`, { capabilities: {} });
    return new WebKit(`${address}/session/${sessionId}`);
  }

  /** @param {string} session */
  constructor(session) {
    this.session = session;
  }

  /** @type {(path: string, body?: object) => Promise<any>} */
  post(path, body = {}) {
    return command("POST", `${this.session}/${path}`, body);
  }

  /** @type {<A extends unknown[], T>(script: (...values: A) => T, ...args: A) => Promise<Awaited<T>>} */
  run(script, ...args) {
    return this.post("execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** @type {(pattern: RegExp, selector: string) => Promise<string>} Waits for words, and gives them. */
  read(pattern, selector) {
    return eventually(async () => {
      const text = await this.run(
        (selector) => document.querySelector(selector)?.textContent ?? "",
        selector,
      );
      assert.match(text, pattern);
      return text;
    });
  }

  /** @param {string} selector What to click, as soon as it is there and the board is at rest. */
  async click(selector) {
    const { x, y } = await eventually(async () => {
      const middle = await this.run((selector) => {
        const node = document.querySelector(selector);
        if (!node || document.querySelector('#stage[aria-busy="true"]')) return null;
        if (!node.closest("#board")) node.scrollIntoView({ block: "nearest" });
        const { left, top, width, height } = node.getBoundingClientRect();
        return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
      }, selector);
      return middle ?? assert.fail(`there is no ${selector} to click`);
    });
    const actions = [
      { type: "pointerMove", x, y },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
}
