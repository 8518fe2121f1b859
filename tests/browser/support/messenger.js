// A stand-in for a messenger's window: it serves an app out of the core, and passes updates on.
import { once } from "node:events";
import { createServer } from "node:http";

import { SIZES } from "./browser.js";
import { Visitor } from "./visitor.js";

/** @import {AddressInfo} from "node:net" */
/** @import {Browser} from "puppeteer-core" */
/** @import {Call} from "./delta-chat.js" */
/** @typedef {{payload: {text: string}, info?: string, summary?: string, href?: string, notify?: Record<string, string>}} Update */

/** Like Delta Chat's own, it lets an app load nothing but its own files. */
const POLICY =
  "default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:";

/**
 * It runs in the app, as `webxdc.js`.
 * @type {(selfAddr: string, selfName: string) => void}
 */
function provideWebxdc(selfAddr, selfName) {
  const bridge = /** @type {(method: string, value?: unknown) => Promise<any>} */ (
    Reflect.get(window, "bridge")
  );
  /** @param {(update: object) => void} listener */
  async function setUpdateListener(listener, serial = 0) {
    for (const update of await bridge("updates", serial)) {
      serial = update.serial;
      listener(update);
    }
    setTimeout(() => setUpdateListener(listener, serial), 200);
  }
  const sendUpdate = (/** @type {object} */ update) => void bridge("send", update);
  /** @param {{text?: string, file?: {blob: Blob}}} message */
  const sendToChat = async ({ text, file }) => bridge("draft", text ?? (await file?.blob.text()));
  const importFiles = async () => [new File([await bridge("file")], "chosen")];
  Object.assign(window, {
    webxdc: { selfAddr, selfName, setUpdateListener, sendUpdate, sendToChat, importFiles },
  });
}

/** One account's copy of an app. */
export class Messenger {
  /** @type {Update[]} */
  sent = [];
  /** What the app last gave `sendToChat`, and what `importFiles` gives it. */
  file = "";
  /** Whether the window closes before an update gets to the core. */
  losesUpdates = false;

  /**
   * @param {Call} account
   * @param {number} message
   */
  constructor(account, message) {
    this.account = account;
    this.message = message;
  }

  /** @returns {Promise<{selfAddr: string, name: string, summary: string}>} */
  info() {
    return this.account("get_webxdc_info", this.message);
  }

  /** @type {(serial?: number) => Promise<Update[]>} */
  async updates(serial = 0) {
    return JSON.parse(await this.account("get_webxdc_status_updates", this.message, serial));
  }

  /** @param {object} update */
  send(update) {
    return this.account("send_webxdc_status_update", this.message, JSON.stringify(update), null);
  }

  /** @type {(method: string, value: any) => Promise<unknown>} */
  async answer(method, value) {
    if (method === "updates") return this.updates(value);
    if (method === "file") return this.file;
    if (method === "draft") this.file = value;
    else if (!this.losesUpdates) return this.send(value).then(() => this.sent.push(value));
  }

  async serve() {
    const identity = [(await this.info()).selfAddr, await this.account("get_config", "displayname")];
    const index = Buffer.from(await this.account("get_webxdc_blob", this.message, "index.html"), "base64");
    const server = createServer(({ url }, response) => {
      const isScript = url === "/webxdc.js";
      response.setHeader("Content-Security-Policy", POLICY);
      response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
      response.end(isScript ? `(${provideWebxdc})(...${JSON.stringify(identity)})` : index);
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/index.html`;
  }

  /** @param {Browser} browser Each call is another device, with a storage of its own. */
  async openIn(browser) {
    const visitor = await Visitor.arrive(
      await browser.createBrowserContext(),
      SIZES.upright,
      await this.serve(),
    );
    await visitor.page.exposeFunction("bridge", this.answer.bind(this));
    await visitor.open();
    await visitor.waitToRead(/Start a game/, "#home");
    return visitor;
  }
}
