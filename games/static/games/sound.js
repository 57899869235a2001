// Short synthesised sounds, and vibration to go with them.

import { isOn } from "./preferences.js";

// Each note is [start, pitch, length], in seconds and hertz.
const SOUNDS = {
  roll: { wave: "square", volume: 0.025, notes: [[0, 190, 0.03], [0.07, 260, 0.03], [0.15, 160, 0.04]] },
  hop: { wave: "sine", volume: 0.06, notes: [[0, 520, 0.05]] },
  capture: { wave: "sawtooth", volume: 0.06, notes: [[0, 330, 0.1], [0.08, 200, 0.12], [0.18, 110, 0.22]], buzz: [60, 40, 90] },
  home: { wave: "triangle", volume: 0.12, notes: [[0, 659, 0.12], [0.1, 880, 0.25]], buzz: [30] },
  lost: { wave: "triangle", volume: 0.12, notes: [[0, 300, 0.15], [0.15, 220, 0.3]], buzz: [80] },
  turn: { wave: "sine", volume: 0.1, notes: [[0, 784, 0.18]], buzz: [20] },
  win: { wave: "triangle", volume: 0.14, notes: [[0, 523, 0.15], [0.13, 659, 0.15], [0.26, 784, 0.15], [0.39, 1047, 0.5]], buzz: [60, 60, 60, 60, 160] },
};

// Opening the audio device can take a good part of a second, so it is not left to the first roll.
const OPEN_AFTER = 200;
const START_UP = 1000;

let audio;
let touchedAt = null;

// iOS leaves the audio "interrupted" after a call or another app, and lets only a tap or a key start it again.
function startAudio() {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function touched() {
  touchedAt = Date.now();
  startAudio();
}

for (const type of ["click", "keydown"]) addEventListener(type, touched, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || startAudio());
setTimeout(startAudio, OPEN_AFTER);

export function play(name, delay = 0) {
  if (!isOn("sound")) return;
  const { wave, volume, notes, buzz } = SOUNDS[name];
  // Browsers allow no vibration before the first tap or key.
  if (buzz && touchedAt) navigator.vibrate?.(buzz);
  startAudio();
  // Notes given to stopped audio would all sound together when it starts.
  if (audio.state !== "running" && Date.now() - touchedAt > START_UP) return;
  for (const [offset, frequency, length] of notes) {
    const start = audio.currentTime + delay + offset;
    const note = new OscillatorNode(audio, { type: wave, frequency });
    const gain = new GainNode(audio, { gain: 0 });
    gain.gain.setValueAtTime(volume, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(gain).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
