// A group chat with no mail behind it, for tests of what the app does with updates.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { APP, Messenger } from "./messenger.js";
import { scratchFolder } from "./terminal.js";

export class MemoryChat {
  /** @type {import("./messenger.js").Update[]} */
  updates = [];

  constructor() {
    const folder = scratchFolder();
    execFileSync("python3", ["-m", "zipfile", "-e", APP, folder]);
    this.index = readFileSync(join(folder, "index.html"), "base64");
  }

  /** @param {object} payload From someone whose app is not in the test. */
  post(payload) {
    this.updates.push({ payload: { text: "", ...payload } });
  }

  /** @param {string} name Of a new member, who gets none of the earlier updates. */
  join(name) {
    const first = this.updates.length;
    const since = (/** @type {number} */ serial) =>
      this.updates.map((update, n) => ({ ...update, serial: n + 1 })).slice(Math.max(first, serial));
    /** @type {Record<string, (message: number, value: any) => unknown>} What `Messenger` asks of Delta Chat's core. */
    const core = {
      get_config: () => name,
      get_webxdc_info: () => ({ selfAddr: `${name}@example.test` }),
      get_webxdc_blob: () => this.index,
      get_webxdc_status_updates: (_, serial) => JSON.stringify(since(serial)),
      send_webxdc_status_update: (_, update) => this.updates.push(JSON.parse(update)),
    };
    return new Messenger(async (method, _, value) => core[method](0, value), 0);
  }
}
