// Plays a step with a release that has just arrived. That proves that this browser can, and shows what to compile.

import { openCache } from "./kept.js";
import { Python } from "./python.js";

const TRIAL = { start: { form: "new", fields: { mode: "quick" } }, fields: { version: "0" }, preferences: {} };

/** Throws PythonFailed. */
export async function prepare(release) {
  const cache = await openCache();
  const found = await Promise.all(release.archives.map(({ compiled }) => cache.match(compiled)));
  if (found.every(Boolean)) return;
  const python = new Python(release);
  try {
    for (const action of ["page", "roll"]) await python.call("answer", { ...TRIAL, action, language: document.documentElement.lang });
    for (const [index, { compiled }] of release.archives.entries()) {
      if (!found[index]) await cache.put(compiled, new Response(await python.call("compile", index)));
    }
  } finally {
    python.stop();
  }
}
