// Plays the sounds, and vibration to go with them.

import { isOn } from "./preferences.js";
import { samples } from "./wood.js";

// Milliseconds on and off.
const BUZZES = { capture: [60, 40, 90], home: [30, 50, 30], lost: [80], turn: [20], win: [60, 60, 60, 60, 160] };
// No two knocks are quite alike: their pitch varies by this share.
const VARIED = { roll: 0.16, hop: 0.1 };
const SAMPLES_A_SECOND = 32_000;

// Opening the audio device can take a good part of a second, so neither that nor making its sound is left to the first roll.
const OPEN_AFTER = 200;
const START_UP = 1000;

const buffers = {};
let audio;
let touchedAt = null;

// iOS leaves the audio "interrupted" after a call or another app, and lets only a tap or a key start it again.
function startAudio() {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  bufferOf("roll");
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function touched() {
  touchedAt = Date.now();
  startAudio();
}

export function prepareSound() {
  for (const type of ["click", "keydown"]) addEventListener(type, touched, { capture: true });
  document.addEventListener("visibilitychange", () => document.hidden || startAudio());
  setTimeout(startAudio, OPEN_AFTER);
}

function bufferOf(name) {
  if (!buffers[name]) {
    const sound = samples(name, SAMPLES_A_SECOND);
    buffers[name] = audio.createBuffer(1, sound.length, SAMPLES_A_SECOND);
    buffers[name].getChannelData(0).set(sound);
  }
  return buffers[name];
}

export function play(name, delay = 0) {
  if (!isOn("sound")) return;
  // Browsers allow no vibration before the first tap or key.
  if (name in BUZZES && touchedAt) navigator.vibrate?.(BUZZES[name]);
  startAudio();
  // Sounds given to stopped audio would all be heard together when it starts.
  if (audio.state !== "running" && Date.now() - touchedAt > START_UP) return;
  const playbackRate = 1 + (VARIED[name] ?? 0) * (Math.random() - 0.5);
  const source = new AudioBufferSourceNode(audio, { buffer: bufferOf(name), playbackRate });
  source.connect(audio.destination);
  source.start(audio.currentTime + delay);
}
