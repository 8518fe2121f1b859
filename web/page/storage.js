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

/** iOS closes the connections of tabs in the background, and the first try at a new one may fail too. */
const ATTEMPTS = 3;

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

async function openDatabase() {
  const request = indexedDB.open("pbm", 1);
  request.onupgradeneeded = () =>
    ["files", "settings"].forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  // Whoever clears the storage waits for this.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does some work, and again on a new connection if it fails.
 * @type {<T>(work: (database: IDBDatabase, isRepeat: boolean) => Promise<T>) => Promise<T>}
 */
async function withDatabase(work) {
  for (let attempt = 1; ; attempt += 1) {
    const used = (connection ??= openDatabase());
    try {
      return await work(await used, attempt > 1);
    } catch (error) {
      if (connection === used) connection = null;
      used.then((database) => database.close()).catch(() => {});
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

/** Decided once: a storage that fails later is reported, and never passed off as an empty one. */
const isAllowed = withDatabase(async () => true).catch(() => false);
/** @type {Record<Shelf, Map<string, any>>} Where the page may store nothing, files last until it is closed. */
const unstored = { files: new Map(), settings: new Map() };

export const canStore = () => isAllowed;

/** @type {(shelf: Shelf, name: string) => Promise<any>} */
async function fetchFrom(shelf, name) {
  if (!(await isAllowed)) return unstored[shelf].get(name);
  return withDatabase((database) => resultOf(database.transaction(shelf).objectStore(shelf).get(name)));
}

/** @typedef {(old: any, isRepeat: boolean) => boolean} Expectation */

/**
 * Writes if what is there passes the test, in one transaction. It answers once that is on the disk.
 * @type {(shelf: Shelf, name: string, isExpected: Expectation, value: unknown) => Promise<boolean>}
 */
async function swap(shelf, name, isExpected, value) {
  if (!(await isAllowed)) {
    if (!isExpected(unstored[shelf].get(name), false)) return false;
    if (value === undefined) unstored[shelf].delete(name);
    else unstored[shelf].set(name, value);
    return true;
  }
  return withDatabase((database, isRepeat) => {
    const transaction = database.transaction(shelf, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(shelf);
    const old = store.get(name);
    return new Promise((resolve, reject) => {
      let isWritten = false;
      old.onsuccess = () => {
        if (!isExpected(old.result, isRepeat)) return;
        if (value === undefined) store.delete(name);
        else store.put(value, name);
        isWritten = true;
      };
      transaction.oncomplete = () => resolve(isWritten);
      transaction.onabort = () => reject(transaction.error ?? "the browser gave up the write");
    });
  });
}

/** @type {(one: Content, other: Content) => boolean} */
const isSame = (one, other) =>
  one?.length === other?.length && (one ?? []).every((byte, n) => byte === other?.[n]);

export const files = {
  /** @type {(name: string) => Promise<Content>} */
  read: (name) => fetchFrom("files", name),
  async names() {
    if (!(await isAllowed)) return [...unstored.files.keys()];
    return withDatabase((database) =>
      resultOf(database.transaction("files").objectStore("files").getAllKeys()),
    );
  },
  /** @type {(name: string, expected: Content, content: Content) => Promise<boolean>} */
  replace(name, expected, content) {
    /** @type {Expectation} A write may have reached the disk just before its connection was lost. */
    const isExpected = (old, isRepeat) => isSame(old, expected) || (isRepeat && isSame(old, content));
    return swap("files", name, isExpected, content);
  },
};

/** @typedef {"muted" | "seat settled" | "asked for name" | `timed ${string}`} Setting The last has a game's id. */

/** What the page remembers for itself. To lose it does no harm. */
export const settings = {
  /** @type {(name: Setting) => Promise<boolean>} */
  has: (name) => fetchFrom("settings", name).then(Boolean, () => false),
  /** @type {(name: Setting, on: boolean) => Promise<boolean>} */
  set: (name, on) => swap("settings", name, () => true, on).catch(() => false),
};

/** What lasts as long as this tab does, through reloads. A browser that lets nothing be stored throws at each use. */
export const tabNotes = {
  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    try {
      sessionStorage.setItem(name, value);
    } catch {
      // The note is only a convenience.
    }
  },
  /** @param {string} name */
  get(name) {
    try {
      return sessionStorage.getItem(name);
    } catch {
      return null;
    }
  },
};
