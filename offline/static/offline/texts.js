// The sentences of templates/offline/_texts.html. They are kept, since a game's page replaces its own content.

import { PythonFailed } from "./python.js";

export const texts = {};

export function readTexts(root = document) {
  Object.assign(texts, root.getElementById("offline-texts").dataset);
}

/** Whatever is not Python's fault is the storage's. */
export function whatWentWrong(error) {
  console.warn(error);
  return error instanceof PythonFailed ? texts.failed : texts.noRoom;
}
