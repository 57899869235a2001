// A release's Python, in a worker. templates/offline/worker.js has its calls.

import { openCache } from "./kept.js";

// A worker that has run out of memory says nothing.
const LONGEST_CALL = 300_000;

export class PythonFailed extends Error {}

export class Python {
  constructor(release) {
    this.worker = new Worker(release.worker);
    this.started = this.start(release);
  }

  async start({ pyodide: folder, archives }) {
    const cache = await openCache();
    const best = async ({ source, compiled }) => ((await cache.match(compiled)) ? compiled : source);
    await this.send("start", { folder, archives: await Promise.all(archives.map(best)) });
  }

  /** Throws PythonFailed. */
  async call(name, argument) {
    await this.started;
    return this.send(name, argument);
  }

  async send(name, argument) {
    const { port1, port2 } = new MessageChannel();
    let timer;
    const { value, error } = await new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      this.worker.onerror = () => resolve({ error: "The worker did not start." });
      timer = setTimeout(resolve, LONGEST_CALL, { error: "The worker did not answer." });
      this.worker.postMessage([name, argument], [port2]);
    });
    clearTimeout(timer);
    port1.close();
    if (error) throw new PythonFailed(error);
    return value;
  }

  stop() {
    this.worker.terminate();
  }
}
