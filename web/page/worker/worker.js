// Runs the WebAssembly, so that the page stays alive while the bot thinks. It follows wasm-bindgen's own script.
/* global wasm_bindgen */

/** @type {((answer: {value?: unknown, error?: string}) => void)[]} Those who wait for the storage, in order. */
const waiting = [];

/**
 * The storage is the page's, since a worker of a page on disk may not be let into IndexedDB.
 * @param {string} method
 * @param {unknown[]} values
 */
function askStorage(method, values) {
  return new Promise((resolve, reject) => {
    waiting.push(({ value, error }) => (error === undefined ? resolve(value) : reject(error)));
    postMessage({ storage: method, values });
  });
}

/** @param {{engine: string, address: string}} message The WebAssembly as gzip in base64, and where the page is. */
async function startEngine({ engine, address }) {
  const letters = atob(engine);
  const gzip = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index += 1) gzip[index] = letters.charCodeAt(index);
  const bytes = new Response(gzip).body?.pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(bytes).arrayBuffer() });
  return new wasm_bindgen.Engine(askStorage, address);
}

/** @type {Promise<Engine>} Ready once every request so far has been answered. */
let idleEngine;

addEventListener("message", ({ data }) => {
  if ("engine" in data) idleEngine = startEngine(data);
  else if ("stored" in data) waiting.shift()?.(data.stored);
  else {
    idleEngine = idleEngine.then(async (engine) => {
      postMessage({ reply: await engine.answer(data.request, data.bytes) });
      return engine;
    });
  }
  idleEngine.catch(reportError);
});
