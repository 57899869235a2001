// Fetches a release, piece by piece, and makes it ready to play.

import { backoff } from "../site/network.js";
import { install, isWanted, keepLanguage, openCache } from "./kept.js";
import { prepare } from "./preparing.js";

const AT_ONCE = 4;
const LONGEST_SILENCE = 20_000;
const LONGEST_WAIT_SECONDS = 8;
const KEPT_HEADERS = ["Content-Type", "Content-Security-Policy"];

class LineDown extends Error {}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const sizeOf = (pieces) => pieces.reduce((sum, { size }) => sum + size, 0);

/** The whole answer. A slow line is waited for, and a silent one is not. Throws LineDown. */
async function fetchWhole(address) {
  const abort = new AbortController();
  const chunks = [];
  let timer;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), LONGEST_SILENCE);
  };
  try {
    heard();
    const { ok, body, headers } = await fetch(address, { signal: abort.signal });
    if (!ok) throw new LineDown();
    const reader = body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      heard();
      chunks.push(read.value);
    }
    return new Response(new Blob(chunks), { headers: KEPT_HEADERS.map((name) => [name, headers.get(name)]) });
  } catch {
    throw new LineDown();
  } finally {
    clearTimeout(timer);
  }
}

/** The newest release's id, and the visitor's preferences. Nothing if the site cannot be reached. */
export async function askStatus() {
  return (await fetchWhole("/offline/status/").catch(() => {}))?.json();
}

async function fetchFile(cache, { url, compiled, pieces }, gain) {
  if ((await cache.match(url)) || (compiled && (await cache.match(compiled)))) return gain(sizeOf(pieces));
  const parts = [];
  for (const piece of pieces) {
    if (!isWanted()) throw new LineDown();
    let part = await cache.match(piece.url);
    if (!part) {
      part = await fetchWhole(piece.url);
      if (pieces.length > 1) await cache.put(piece.url, part.clone());
    }
    parts.push(part);
    gain(piece.size);
  }
  const content = new Blob(await Promise.all(parts.map((part) => part.arrayBuffer())));
  await cache.put(url, new Response(content, { headers: parts[0].headers }));
}

async function fetchFiles({ files }, report) {
  const [cache, left] = [await openCache(), [...files]];
  const total = sizeOf(files.flatMap(({ pieces }) => pieces));
  let done = 0;
  const gain = (size) => report("fetching", (done += size) / total);
  const lane = async () => {
    while (left.length) await fetchFile(cache, left.pop(), gain);
  };
  const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, lane))).find(({ reason }) => reason);
  if (failed) throw failed.reason;
}

/** Only the service worker can give a page the files. */
async function startServiceWorker() {
  const { serviceWorker } = navigator;
  for (let waited = 0; !serviceWorker.controller; waited += 200) {
    const registration = await serviceWorker.register("/service-worker.js").catch((error) => {
      throw error instanceof TypeError ? new LineDown() : error;
    });
    if (waited > LONGEST_SILENCE) throw new LineDown();
    registration.active?.postMessage("claim");
    await pause(200);
  }
}

/**
 * Get the newest release, however often the line drops, until it is no longer wanted.
 * `report` gets "fetching" with the share that is done, "waiting" or "preparing".
 */
export async function download(report = () => {}) {
  for (let failures = 1; isWanted(); failures += 1) {
    try {
      const release = await (await fetchWhole("/offline/release/")).json();
      await fetchFiles(release, report);
      await startServiceWorker();
      report("preparing");
      await prepare(release);
      await keepLanguage(document.documentElement.lang);
      if (await install(release)) return;
    } catch (error) {
      if (!(error instanceof LineDown)) throw error;
      report("waiting");
    }
    await pause(backoff(failures, LONGEST_WAIT_SECONDS));
  }
}
