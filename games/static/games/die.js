// The dice of a game on one device.

// The largest multiple of 6 that fits in a byte. Bytes from here up would favour the low faces.
export const FAIR_BELOW = 252;

/** As the server reads them: "6", or "6,3". */
export const rollDice = (count) => String(Array.from({ length: count }, rollDie));

export function rollDie() {
  for (;;) {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < FAIR_BELOW) return (byte % 6) + 1;
  }
}
