// Functions that the tests run inside a page. Each is sent there as text, so none may use another.

/** A headless browser has no chat to share to, so what the page sends is kept to be read. */
export function catchWhatIsSent() {
  /** @type {(how: string, text?: string) => Promise<void>} */
  const keep = async (how, text) => void Object.assign(document.documentElement.dataset, { how, sent: text });
  navigator.share = (data) => keep("share", data?.text);
  if (isSecureContext) navigator.clipboard.writeText = (text) => keep("copy", text);
}

export function hurryAnimations() {
  const { play } = Animation.prototype;
  Animation.prototype.play = function () {
    play.call(this);
    this.finish();
  };
}

/** Keeps count of all that the page is waiting for: its worker, its storage, a file, or word that a dialog has closed. */
export function countOpenWork() {
  let open = 0;
  const add = (/** @type {number} */ more) =>
    (document.documentElement.dataset.open = String((open += more)));
  const [begin, end] = [() => add(1), () => add(-1)];

  window.Worker = class extends Worker {
    /** @param {string | URL} source */
    constructor(source) {
      super(source);
      this.addEventListener("message", ({ data }) => "reply" in data && end());
    }
    /** @param {object} message */
    postMessage(message) {
      if ("request" in message) begin();
      super.postMessage(message);
    }
  };

  const { transaction } = IDBDatabase.prototype;
  /** @param {Parameters<IDBDatabase["transaction"]>} terms */
  IDBDatabase.prototype.transaction = function (...terms) {
    const started = transaction.apply(this, terms);
    begin();
    for (const ending of ["complete", "abort"]) started.addEventListener(ending, end);
    return started;
  };

  const { open: connect } = IDBFactory.prototype;
  /** @param {Parameters<IDBFactory["open"]>} terms */
  IDBFactory.prototype.open = function (...terms) {
    const request = connect.apply(this, terms);
    // At the page's start there is no count yet, and the page is not at rest until its first answer.
    if (!document.documentElement.dataset.open) return request;
    begin();
    for (const ending of ["success", "error"]) request.addEventListener(ending, end);
    return request;
  };

  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = function () {
    begin();
    return arrayBuffer.call(this).finally(end);
  };

  const { close } = HTMLDialogElement.prototype;
  HTMLDialogElement.prototype.close = function () {
    if (!this.open) return;
    begin();
    // The event comes with a later frame, and the table then asks for its screen again.
    this.addEventListener("close", end, { once: true });
    close.call(this);
  };
}

/** Keeps the time from the timed game until the page has `data-clock-runs`, however slow the machine is. */
export function stopClock() {
  const { postMessage } = Worker.prototype;
  /** @param {{request?: string}} message */
  Worker.prototype.postMessage = function (message) {
    const isHeld = message.request?.includes('"tick"') && !("clockRuns" in document.documentElement.dataset);
    postMessage.call(this, isHeld ? { ...message, request: '{"to": "tick", "at": 0}' } : message);
  };
}

export function isAtRest() {
  const isMoving = document.querySelector('#table:not([hidden], .lent) #stage[aria-busy="true"]');
  return document.documentElement.dataset.open === "0" && !isMoving;
}

/** Selectors for what can be tapped, by kind. The kinds that bring a turn nearer to its end come first. */
export function choicesOnOffer() {
  const inSight = [...document.querySelectorAll("#choices [data-cell]")].filter((cell) => {
    const { x, y, width, height } = cell.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#window");
  });
  const cells = (/** @type {string} */ kind) =>
    inSight
      .filter((cell) => cell.matches(kind))
      .map((cell) => `[data-cell="${cell.getAttribute("data-cell")}"] path`);
  const buttons = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map(
      (button) => `[data-name="${button.getAttribute("data-name")}"]`,
    );
  const turns = buttons('#actions :is([data-name="left"], [data-name="right"]):enabled');
  return [
    buttons(".words button"),
    cells(".attack"),
    cells(".lit"),
    cells(".pickable"),
    [...turns, ...cells(".unlit")],
  ];
}

/** Records every note that the page sounds and every class of thing that it moves. */
export function listen() {
  const { dataset } = document.documentElement;
  Object.assign(dataset, { notes: "", moved: "" });
  const glide = AudioParam.prototype.exponentialRampToValueAtTime;
  /** @type {(this: AudioParam, value: number, time: number) => AudioParam} */
  AudioParam.prototype.exponentialRampToValueAtTime = function (value, time) {
    // Volumes are below 1, and pitches above.
    if (value > 1) dataset.notes += `${Math.round(value)} `;
    return glide.call(this, value, time);
  };
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      dataset.moved += `[${/** @type {Element} */ (node).getAttribute("class")}]`;
    }
  }).observe(/** @type {Element} */ (document.getElementById("moving")), { childList: true });
}

/** What is too small for a finger, or makes the page scroll sideways. */
export function layoutFaults() {
  const controls = [...document.querySelectorAll("button, summary, select, input:not(.unseen)")];
  const faults = controls.flatMap((control) => {
    const { width, height, left, right } = control.getBoundingClientRect();
    const fits = Math.min(width, height) >= 43.5 && left >= -0.5 && right <= innerWidth + 0.5;
    return fits || !control.checkVisibility()
      ? []
      : [`${width} × ${height} at ${left}: ${control.outerHTML}`];
  });
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "the page is too wide"] : faults;
}

/** Keeps each write to the page's storage open for a while, as a busy disk does. */
export function slowStorage() {
  const WRITE_TIME = 500;
  const { put } = IDBObjectStore.prototype;
  /** @type {(this: IDBObjectStore, value: unknown, name?: IDBValidKey) => IDBRequest<IDBValidKey>} */
  IDBObjectStore.prototype.put = function (value, name) {
    const end = performance.now() + WRITE_TIME;
    // A transaction lasts for as long as it has a request to answer.
    const keepOpen = () => {
      if (performance.now() < end) this.count().onsuccess = keepOpen;
    };
    keepOpen();
    return put.call(this, value, name);
  };
}

/** On the event `close-storage`, closes the page's connections to its storage, as iOS does to a tab in the background. */
export function closableStorage() {
  const { open } = IDBFactory.prototype;
  /** @param {Parameters<IDBFactory["open"]>} terms */
  IDBFactory.prototype.open = function (...terms) {
    const request = open.apply(this, terms);
    addEventListener("close-storage", () => request.result.close());
    return request;
  };
}

/** The words at the table that do not fit where they stand. Only a name may be cut short. */
export function cutWords() {
  const parts = document.querySelectorAll("#heading > *, .player, .who > small, #remarks > *, #table button");
  const isCut = (/** @type {Element} */ part) =>
    part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 3;
  return [...parts].filter((part) => part.checkVisibility() && isCut(part)).map((part) => part.outerHTML);
}

/** Has every animation stand still from now on, or go on at once. @param {boolean} isFrozen */
export function freezeAnimations(isFrozen) {
  Animation.prototype.play = isFrozen ? Animation.prototype.pause : Animation.prototype.finish;
}
