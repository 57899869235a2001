// A roll of one die or more, as the scripts of games/presentation/scene.py give it and as a page shows it.

/** The roll of a step, or the one that waits at a table. Its `number` is that of its first step. */
export function rollIn({ number, rolls, die, dice = [die], used = [] }) {
  return { number: (number ?? rolls) - used.length, dice, used };
}

// One that is still in the air.
export const UNKNOWN = { dice: [], used: [] };

/** Show a roll on the dice that are drawn in `holder`. With no roll, they are not seen. */
export function showFaces(holder, roll) {
  holder?.querySelectorAll(".face").forEach((face, index) => {
    face.classList.toggle("used", Boolean(roll?.used.includes(index)));
    if (roll) face.setAttribute("href", `#face-${roll.dice[index] ?? 0}`);
    else face.removeAttribute("href");
  });
}
