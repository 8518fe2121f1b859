// Starts the engine's worker, and gives it the engine piece by piece while the page is still coming in.
{
  const source = new Blob([document.getElementById("worker")?.textContent ?? ""], {
    type: "text/javascript",
  });
  const worker = new Worker(URL.createObjectURL(source));
  const crash = new Promise((resolve) => worker.addEventListener("error", ({ message }) => resolve(message)));
  const pieces = document.getElementsByClassName("engine");
  let sent = 0;
  // A piece is whole once something follows it.
  const sendPieces = () => {
    for (; pieces[sent]?.nextSibling; sent += 1) worker.postMessage({ piece: pieces[sent].textContent });
  };
  const parsing = new MutationObserver(sendPieces);
  parsing.observe(document, { childList: true, subtree: true });
  const finish = () => {
    parsing.disconnect();
    sendPieces();
    worker.postMessage({ address: location.href.split("#")[0] });
  };
  document.addEventListener("readystatechange", finish, { once: true });
  Object.assign(window, { started: { worker, crash } });
}
