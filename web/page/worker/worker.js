// Runs the WebAssembly, so that the page stays alive while the bot thinks. It follows wasm-bindgen's own script.
/* global wasm_bindgen */

/** @type {((answer: {value?: unknown, error?: string}) => void)[]} Those who wait for the storage, in order. */
const waiting = [];
/** @type {Map<unknown, Promise<unknown>>} What the request in hand has read, by the file's name. With none, all names. */
const alreadyRead = new Map();

/**
 * The storage is the page's, since a worker of a page on disk may not be let into IndexedDB. Each trip there waits for
 * the page, so one request reads a file once. A write still compares with what is really stored.
 * @param {string} method
 * @param {unknown[]} values
 */
function askStorage(method, values) {
  const [name] = values;
  // If a write fails, another tab has been at work, and all is read again.
  if (method === "replace") alreadyRead.clear();
  const answer =
    alreadyRead.get(name) ??
    new Promise((resolve, reject) => {
      waiting.push(({ value, error }) => (error === undefined ? resolve(value) : reject(error)));
      postMessage({ storage: method, values });
    });
  if (method !== "replace") alreadyRead.set(name, answer);
  return answer;
}

/** @param {string} base64 */
function decoded(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index += 1) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

// The WebAssembly comes as pieces of gzip in base64, and is unpacked and compiled as they come.
const unpacking = new DecompressionStream("gzip");
const gzip = unpacking.writable.getWriter();
const compiled = wasm_bindgen({
  module_or_path: new Response(unpacking.readable, { headers: { "Content-Type": "application/wasm" } }),
});

/** @type {Promise<Engine>} Ready once every request so far has been answered. */
let idleEngine;

addEventListener("message", ({ data }) => {
  if ("piece" in data) return gzip.write(decoded(data.piece));
  if ("stored" in data) return waiting.shift()?.(data.stored);
  if ("address" in data) {
    gzip.close();
    idleEngine = compiled.then(() => new wasm_bindgen.Engine(askStorage, data.address));
  } else {
    idleEngine = idleEngine.then(async (engine) => {
      alreadyRead.clear();
      postMessage({ reply: await engine.answer(data.request, data.bytes) });
      return engine;
    });
  }
  idleEngine.catch(reportError);
});
