// Talks to the WebAssembly, which has every rule, signature and die, and decides all that may be signed or shown.
import { files } from "./storage.js";

/** @import {Notice, Replies, Request} from "./protocol.js" */

/** The engine has refused something, and says why. */
export class Refusal extends Error {
  /** @param {{kind: string, text: string}} notice */
  constructor({ kind, text }) {
    super(text);
    this.kind = kind;
  }
}

/** @type {(error: unknown, kind: string) => boolean} */
export const isRefusal = (error, kind) => error instanceof Refusal && error.kind === kind;

/** @type {typeof window.webxdc | undefined} Set where the page runs as an app within a chat. */
export const messenger = window.webxdc;

/** A link to a file on disk, or into a messenger, is of no use to a friend. */
export const isHosted = !messenger && location.protocol.startsWith("http");

/** @type {{worker: Worker, crash: Promise<string>}} From early.js. */
const { worker, crash } = Reflect.get(window, "started");
/** Gives the reason, if the engine ever stops. */
export const engineCrash = crash;
/** @type {((reply: {ok?: any, refused?: Notice}) => void)[]} The engine answers in the order it was asked. */
const askers = [];

/** @param {{storage: keyof typeof files, values: [any, any, any]}} message */
async function serveStorage({ storage, values }) {
  const stored = await files[storage](...values).then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
  worker.postMessage({ stored });
}

worker.addEventListener("message", ({ data }) => {
  if ("storage" in data) serveStorage(data);
  else askers.shift()?.(JSON.parse(data.reply));
});

/**
 * @template {keyof Replies} R
 * @param {R} to
 * @param {Omit<Extract<Request, {to: R}>, "to">} details
 * @param {Uint8Array} bytes A message or a file, for the requests that read one.
 * @returns {Promise<Replies[R]>}
 */
export function ask(to, details, bytes = new Uint8Array()) {
  return new Promise((resolve, reject) => {
    askers.push(({ ok, refused }) => (refused ? reject(new Refusal(refused)) : resolve(ok)));
    worker.postMessage({ request: JSON.stringify({ to, ...details }), bytes });
  });
}
