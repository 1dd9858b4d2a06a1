// The horn, and the outcome of a fight. Each scene sounds once, as it is come to: a reload is silent.
const CALLS = {
  // Each note is a pitch in hertz, a start and a length in seconds: all are a natural horn's.
  horn: [[147, 0, 0.55], [220, 0.5, 1.3], [147, 2, 0.3], [220, 2.3, 0.3], [294, 2.6, 1.6]],
  won: [[220, 0, 0.2], [294, 0.2, 0.2], [367, 0.4, 0.9]],
  lost: [[220, 0, 0.5], [147, 0.5, 1.4]],
  // A horn that thinks better of it.
  still: [[98, 0, 0.35], [87, 0.3, 0.9]],
};
// As long as horn.css keeps an outcome back.
const SUSPENSE = 2.1;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const heard = new Set();
let audio = null;

function blow(call) {
  hush();
  audio = new AudioContext();
  const out = new GainNode(audio, { gain: 0.16 });
  out.connect(audio.destination);
  // The hills give it back.
  const echo = new DelayNode(audio, { delayTime: 0.31 });
  out.connect(echo).connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  const wait = call === "horn" || calm.matches ? 0 : SUSPENSE;
  for (const [pitch, after, length] of CALLS[call]) play(out, pitch, wait + after, length);
}

// Two sawtooths, a little apart, that scoop up to the note and brighten as they swell.
function play(out, pitch, after, length) {
  const start = audio.currentTime + after;
  const breath = new GainNode(audio, { gain: 0 });
  breath.gain.setTargetAtTime(1, start, 0.04).setTargetAtTime(0, start + length - 0.1, 0.07);
  const bell = new BiquadFilterNode(audio, { frequency: pitch, Q: 2 });
  bell.frequency.setTargetAtTime(pitch * 4.5, start, 0.08);
  bell.connect(breath).connect(out);
  for (const detune of [-4, 4]) {
    const lips = new OscillatorNode(audio, { type: "sawtooth", frequency: pitch * 0.9, detune });
    lips.frequency.setTargetAtTime(pitch, start, 0.035);
    lips.connect(bell);
    lips.start(start);
    lips.stop(start + length + 0.4);
  }
}

function hush() {
  audio?.close();
  audio = null;
}

function listen({ aloud }) {
  const scene = document.querySelector("[data-sounds]");
  if (!scene || document.documentElement.dataset.sound === "off") {
    heard.clear();
    return hush();
  }
  // Opening the audio device takes a while, and must not hold up the page.
  if (aloud && !heard.has(scene.id)) setTimeout(blow, 60, scene.dataset.sounds);
  heard.add(scene.id);
}

document.addEventListener("updated", () => listen({ aloud: true }));
listen({ aloud: performance.getEntriesByType("navigation")[0]?.type === "navigate" });
