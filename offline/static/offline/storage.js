// The games on this device, in IndexedDB.
// A game has an `id` and `playedAt`, and either the `start` that asks for it or the changes from offline/device/answers.py.

let opening;

const resultOf = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

function open() {
  const request = indexedDB.open("offline", 1);
  request.onupgradeneeded = () => {
    for (const name of ["games", "pictures"]) request.result.createObjectStore(name, { keyPath: "id" });
  };
  return resultOf(request);
}

/** Resolves with what `work` gives, once the transaction has ended. With "strict", it is then on the disk. */
async function inStore(name, work, durability) {
  try {
    const transaction = (await (opening ??= open())).transaction(name, durability ? "readwrite" : "readonly", { durability });
    const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
    return (await Promise.all([work(transaction.objectStore(name)), ended]))[0];
  } catch (error) {
    // Safari closes the connection of a page that was out of sight.
    opening = null;
    throw error;
  }
}

export const findGame = (id) => inStore("games", (games) => resultOf(games.get(id)));

/** The latest to be played comes first. */
export async function allGames() {
  return (await inStore("games", (games) => resultOf(games.getAll()))).sort((one, other) => other.playedAt - one.playedAt);
}

export const addGame = (game) => inStore("games", (games) => games.add({ ...game, playedAt: Date.now() }), "strict");

/** False if another tab has changed the game since `before` was read. */
export function changeGame(before, changes) {
  const change = async (games) => {
    const stored = await resultOf(games.get(before.id));
    if (!stored || stored.saved !== before.saved) return false;
    games.put({ id: before.id, playedAt: Date.now(), ...changes });
    return true;
  };
  return inStore("games", change, "strict");
}

export async function deleteGame(id) {
  for (const name of ["pictures", "games"]) await inStore(name, (store) => store.delete(id), "strict");
}

export const findPicture = (id) => inStore("pictures", (pictures) => resultOf(pictures.get(id)));

export const keepPicture = (picture) => inStore("pictures", (pictures) => pictures.put(picture), "relaxed");
