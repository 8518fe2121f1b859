// A stand-in for a messenger's window: it serves an app out of the core, and passes updates on.
import { once } from "node:events";
import { createServer } from "node:http";

import { setting, SIZES } from "./browser.js";
import { Visitor } from "./visitor.js";

/** @import {AddressInfo} from "node:net" */
/** @import {Browser} from "puppeteer-core" */
/** @import {Call} from "./delta-chat.js" */
/** @typedef {{payload: {text: string}, info?: string, summary?: string, href?: string, notify?: Record<string, string>}} Update */

export const APP = setting("PAGE").replace(/html$/, "xdc");

/** @param {Visitor} visitor The app may ask its messenger for these two, and for nothing else. */
export const faultsOfApp = ({ faults }) =>
  faults.filter((fault) => !/^http:\/\/127\.0\.0\.1:\d+\/(webxdc\.js|updates\?\d+)$/.test(fault));

/** Like Delta Chat's own, it lets an app load nothing but its own files. */
const POLICY =
  "default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:";

/**
 * It runs in the app, as `webxdc.js`. It gets its updates by `fetch`, as Delta Chat's does on iOS.
 * @type {(selfAddr: string, selfName: string) => void}
 */
function provideWebxdc(selfAddr, selfName) {
  const bridge = /** @type {(method: string, value?: unknown) => Promise<any>} */ (
    Reflect.get(window, "bridge")
  );
  /** @param {(update: object) => void} listener */
  async function setUpdateListener(listener, serial = 0) {
    for (const update of await (await fetch(`updates?${serial}`)).json()) {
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
  /** How many updates the app has tried to send. */
  tries = 0;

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
    if (method === "send") this.tries += 1;
    if (method === "file") return this.file;
    if (method === "draft") this.file = value;
    else if (!this.losesUpdates) return this.send(value).then(() => this.sent.push(value));
  }

  async serve() {
    const identity = [(await this.info()).selfAddr, await this.account("get_config", "displayname")];
    const index = Buffer.from(await this.account("get_webxdc_blob", this.message, "index.html"), "base64");
    const server = createServer(async ({ url = "" }, response) => {
      const [path, serial] = url.split("?");
      if (path === "/updates") return response.end(JSON.stringify(await this.updates(Number(serial))));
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
