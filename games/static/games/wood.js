// The sounds of a wooden die, pieces and board, worked out as samples. Nothing is recorded, so nothing is fetched.

// A struck thing rings at several pitches. Each is [a multiple of the lowest, its strength, seconds to fade].
const DIE = { click: 0.5, modes: [[1, 0.6, 0.009], [1.71, 0.5, 0.006], [2.63, 0.3, 0.004]] };
const PIECE = { click: 0.25, modes: [[1, 0.8, 0.014], [2.14, 0.4, 0.008], [3.42, 0.2, 0.005]] };
const BOARD = { click: 0.1, modes: [[1, 0.7, 0.035], [1.59, 0.5, 0.024], [2.3, 0.4, 0.016], [3.7, 0.2, 0.01]] };
// A xylophone's bar.
const BAR = { click: 0.08, modes: [[1, 0.8, 0.13], [3, 0.2, 0.04], [6.2, 0.08, 0.012]] };
const CLICK_SECONDS = 0.0015;
const FADES_TO_SILENCE = 7;

// A knock is [when in seconds, what is struck, its lowest pitch in hertz, how hard].
const onBoard = (at, thing, pitch, force) => [[at, thing, pitch, force], [at, BOARD, 235, 0.55 * force]];
const tune = (gap, force, pitches, from = 0) => pitches.map((pitch, count) => [from + gap * count, BAR, pitch, force]);

const KNOCKS = {
  roll: [[0, 1750, 0.2], [0.04, 2050, 0.14], [0.15, 1500, 0.36], [0.24, 1850, 0.26], [0.3, 1600, 0.18], [0.34, 1950, 0.11], [0.365, 1700, 0.06]]
    .flatMap(([at, pitch, force]) => onBoard(at, DIE, pitch, force)),
  hop: onBoard(0, PIECE, 760, 0.17),
  capture: [
    [0, DIE, 1150, 0.3],
    [0, BOARD, 150, 0.45],
    ...tune(0.07, 0.16, [784, 622, 494, 370], 0.08),
    ...onBoard(0.5, PIECE, 640, 0.25),
    ...onBoard(0.58, PIECE, 700, 0.12),
  ],
  home: [...onBoard(0, PIECE, 760, 0.2), ...tune(0.075, 0.25, [659, 784, 1047, 1319], 0.03), ...tune(0, 0.15, [1047, 1568], 0.37)],
  lost: tune(0.16, 0.3, [392, 311, 262]),
  turn: tune(0.11, 0.25, [784, 1047]),
  win: [...tune(0.12, 0.28, [523, 659, 784, 1047]), ...tune(0.12, 0.25, [784, 1047], 0.6), ...tune(0, 0.15, [523, 784, 1047, 1319], 0.9)],
};

const ringing = ({ modes }) => FADES_TO_SILENCE * modes[0][2];

/** The sound `name`, at `rate` samples a second. */
export function samples(name, rate) {
  const seconds = Math.max(...KNOCKS[name].map(([at, thing]) => at + ringing(thing)));
  const sound = new Float32Array(Math.ceil(seconds * rate) + 1);
  for (const [at, { click, modes }, pitch, force] of KNOCKS[name]) {
    const add = (strength, fade, wave) => {
      const [start, decay] = [Math.floor(at * rate), Math.exp(-1 / (fade * rate))];
      for (let count = 0, level = force * strength; count < FADES_TO_SILENCE * fade * rate; count += 1, level *= decay) {
        sound[start + count] += level * wave(count);
      }
    };
    add(click, CLICK_SECONDS, () => 2 * Math.random() - 1);
    for (const [multiple, strength, fade] of modes) {
      add(strength, fade, (count) => Math.sin((2 * Math.PI * pitch * multiple * count) / rate));
    }
  }
  return sound;
}
