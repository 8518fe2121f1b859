// Slows a whole browser down, by letting its processes run for only a share of the time. The throttle in Chromium's
// developer tools holds back a page's main thread alone, and pbm does its work in a worker.
import { once } from "node:events";
import { isMainThread, Worker, workerData } from "node:worker_threads";

/** In milliseconds. */
const STRIDE = 2;

/**
 * Gives a function that lets go again.
 * @param {number} group The process group that the browser leads.
 * @param {number} factor
 */
export function brake(group, factor) {
  const isReleased = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), { workerData: { group, factor, isReleased } });
  return async () => {
    Atomics.store(isReleased, 0, 1);
    await once(worker, "exit");
  };
}

if (!isMainThread) {
  /** @type {{group: number, factor: number, isReleased: Int32Array}} */
  const { group, factor, isReleased } = workerData;
  while (Atomics.load(isReleased, 0) === 0) {
    const start = performance.now();
    Atomics.wait(isReleased, 0, 0, STRIDE);
    process.kill(-group, "SIGSTOP");
    Atomics.wait(isReleased, 0, 0, (factor - 1) * (performance.now() - start));
    process.kill(-group, "SIGCONT");
  }
}
