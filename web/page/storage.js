// The player's files, by name, in IndexedDB. What they hold is the engine's business.

/** @typedef {Uint8Array | undefined} Content */
/** @typedef {"files" | "settings"} Shelf */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("pbm", 1);
  request.onupgradeneeded = () =>
    ["files", "settings"].forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

/** Null where the browser lets the page store nothing. Files are then kept only until the page is closed. */
const database = openDatabase().catch(() => null);
/** @type {Record<Shelf, Map<string, any>>} */
const unstored = { files: new Map(), settings: new Map() };

export const canStore = async () => (await database) !== null;

/** @type {(shelf: Shelf, name: string) => Promise<any>} */
async function fetchFrom(shelf, name) {
  const open = await database;
  return open ? resultOf(open.transaction(shelf).objectStore(shelf).get(name)) : unstored[shelf].get(name);
}

/**
 * Writes if what is there passes the test, in one transaction. It answers once that is on the disk.
 * @type {(shelf: Shelf, name: string, isExpected: (old: any) => boolean, value: unknown) => Promise<boolean>}
 */
async function swap(shelf, name, isExpected, value) {
  const open = await database;
  if (!open) {
    if (!isExpected(unstored[shelf].get(name))) return false;
    if (value === undefined) unstored[shelf].delete(name);
    else unstored[shelf].set(name, value);
    return true;
  }
  const transaction = open.transaction(shelf, "readwrite", { durability: "strict" });
  const store = transaction.objectStore(shelf);
  const old = store.get(name);
  return new Promise((resolve, reject) => {
    let isWritten = false;
    old.onsuccess = () => {
      if (!isExpected(old.result)) return;
      if (value === undefined) store.delete(name);
      else store.put(value, name);
      isWritten = true;
    };
    transaction.oncomplete = () => resolve(isWritten);
    transaction.onabort = () => reject(transaction.error ?? "the browser gave up the write");
  });
}

/** @type {(one: Content, other: Content) => boolean} */
const isSame = (one, other) =>
  one?.length === other?.length && (one ?? []).every((byte, n) => byte === other?.[n]);

export const files = {
  /** @type {(name: string) => Promise<Content>} */
  read: (name) => fetchFrom("files", name),
  async names() {
    const open = await database;
    return open
      ? resultOf(open.transaction("files").objectStore("files").getAllKeys())
      : [...unstored.files.keys()];
  },
  /** @type {(name: string, expected: Content, content: Content) => Promise<boolean>} */
  replace: (name, expected, content) => swap("files", name, (old) => isSame(old, expected), content),
};

/** @typedef {"muted" | "backed up" | `timed ${string}`} Setting The last is followed by a game's id. */

/** What the page remembers for itself. To lose it does no harm. */
export const settings = {
  /** @type {(name: Setting) => Promise<boolean>} */
  has: (name) => fetchFrom("settings", name).then(Boolean, () => false),
  /** @type {(name: Setting, on: boolean) => Promise<boolean>} */
  set: (name, on) => swap("settings", name, () => true, on).catch(() => false),
};
