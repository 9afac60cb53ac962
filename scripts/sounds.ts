/** The module's sounds, made of sine waves and noise. The build writes them out as WAV files. */
import { mkdirSync, writeFileSync } from "node:fs";

const RATE = 22_050;

/** One part of a sound: when it starts, how long it lasts, and its level at each moment, all in seconds. */
interface Voice {
  at: number;
  length: number;
  level(time: number): number;
}

/** Each overtone as its multiple of the pitch and its loudness. Uneven multiples are what make glass and clay ring. */
type Timbre = [multiple: number, loudness: number][];

const GLASS: Timbre = [
  [1, 1],
  [2.76, 0.3],
  [5.4, 0.08],
];
const CLAY: Timbre = [
  [1, 1],
  [1.47, 0.7],
  [2.09, 0.4],
];
const HORN: Timbre = [
  [1, 1],
  [2, 0.55],
  [3, 0.35],
  [4, 0.18],
  [5, 0.08],
];
const DRUM: Timbre = [
  [1, 1],
  [1.6, 0.3],
];

/** The frequency of the note this many semitones from the C above middle C. */
const pitch = (semitones: number): number => 523.25 * 2 ** (semitones / 12);

function note(timbre: Timbre, frequency: number, at: number, length: number, loudness = 1): Voice {
  const attack = timbre === HORN ? 0.03 : 0.002;
  const audible = timbre.filter(([multiple]) => frequency * multiple < RATE / 2);
  const level = (time: number): number =>
    audible.reduce((sum, [multiple, share]) => sum + share * Math.sin(2 * Math.PI * frequency * multiple * time), 0) *
    loudness *
    Math.min(1, time / attack) *
    (1 - time / length) ** (timbre === HORN ? 1 : 4);
  return { at, length, level };
}

/** The same numbers from -1 to 1 on every run, so that a release can be built again byte for byte. */
function noise(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 1_073_741_823 - 1;
}

/** Noise that swells and fades: leather, or a flame. The lower `brightness` is, the duller it sounds. */
function rustle(at: number, length: number, loudness: number, brightness: number): Voice {
  const next = noise();
  let smoothed = 0;
  const level = (time: number): number =>
    (smoothed += brightness * (next() - smoothed)) * loudness * Math.sin((Math.PI * time) / length) ** 2;
  return { at, length, level };
}

/** Chips knocking together at these moments. */
const clinks = (...moments: number[]): Voice[] =>
  moments.map((at, i) => note(CLAY, 1900 + ((i * 570) % 1100), at, 0.06, 0.25 + (i % 3) * 0.1));

/** Chimes that follow one another. */
const chimes = (at: number, gap: number, ...notes: number[]): Voice[] =>
  notes.map((semitones, i) => note(GLASS, pitch(semitones), at + i * gap, 0.7, 0.6));

/** A hand in the bag, and then the shard that it brings out. */
const pull = (...notes: number[]): Voice[] => [
  rustle(0, 0.25, 0.5, 0.25),
  ...clinks(0.02, 0.07, 0.1, 0.17),
  ...chimes(0.26, 0.08, ...notes),
];

const SOUNDS: Record<string, Voice[]> = {
  pouch: [note(DRUM, 110, 0, 0.25), rustle(0, 0.4, 0.5, 0.2), ...clinks(0.03, 0.06, 0.12, 0.15, 0.23, 0.34, 0.41)],
  minor: pull(7),
  moderate: pull(7, 12),
  major: pull(7, 12, 16),
  miraculous: [
    ...[-5, 0, 4].map((semitones, i) => note(HORN, pitch(semitones), i * 0.13, 0.2, 0.5)),
    ...[-12, 0, 4, 7].map((semitones) => note(HORN, pitch(semitones), 0.42, 1.2, 0.3)),
    ...chimes(0.42, 0.09, 12, 16, 19, 24),
  ],
  shard: [rustle(0, 0.08, 0.7, 0.9), ...clinks(0, 0.03), ...chimes(0.02, 0.05, 19, 12, 24)],
  spend: [note(HORN, pitch(-5), 0, 0.16, 0.5), note(HORN, pitch(0), 0.13, 0.5, 0.5)],
  burn: [rustle(0, 0.7, 2.5, 0.08), note(DRUM, 82, 0.1, 0.7), note(HORN, pitch(-12), 0.15, 0.6, 0.35)],
  deed: [
    note(DRUM, 98, 0, 0.4, 0.8),
    ...[-12, -5, -5].map((semitones, i) => note(HORN, pitch(semitones), i * 0.16, 0.18, 0.5)),
    ...[-12, -5, 0, 4].map((semitones) => note(HORN, pitch(semitones), 0.5, 1.1, 0.3)),
    ...chimes(0.55, 0.14, 12, 19),
  ],
  // A bell tolls, a heart beats twice, and the minor chord turns major.
  rescue: [
    note(GLASS, pitch(-21), 0, 1, 0.7),
    ...[0.48, 0.73].map((at) => note(DRUM, 70, at, 0.28, 1.3)),
    ...[-12, -5, 4].map((semitones) => note(HORN, pitch(semitones), 0.95, 0.9, 0.22)),
    ...chimes(0.95, 0.1, 7, 12, 16),
  ],
  ascension: [
    rustle(0, 1.1, 0.5, 0.12),
    ...chimes(0, 0.1, -5, 0, 2, 7, 12, 14, 19, 24),
    ...[-5, 0, 7].map((semitones) => note(HORN, pitch(semitones), 0.7, 1.1, 0.2)),
  ],
  fall: [...chimes(0, 0.2, 12, 8, 3, 0, -4), note(HORN, pitch(-17), 0.8, 1, 0.3), note(DRUM, 65, 0.8, 0.8, 0.7)],
  undo: chimes(0, 0.11, 4, -3),
};

function mix(voices: Voice[]): Float32Array {
  const samples = new Float32Array(Math.ceil(Math.max(...voices.map(({ at, length }) => at + length)) * RATE) + 1);
  for (const voice of voices) {
    const start = Math.floor(voice.at * RATE);
    for (let i = 0; i < voice.length * RATE; i++)
      samples[start + i] = (samples[start + i] ?? 0) + voice.level(i / RATE);
  }
  return samples;
}

/** A 16-bit mono WAV file, with its loudest moment at 70% of full scale. */
function wav(samples: Float32Array): Buffer {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const file = Buffer.alloc(44 + samples.length * 2);
  file.write("RIFF", 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write("WAVEfmt ", 8);
  file.writeUInt32LE(16, 16); // The length of the format's description.
  file.writeUInt16LE(1, 20); // Uncompressed.
  file.writeUInt16LE(1, 22); // One channel.
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(RATE * 2, 28); // Bytes a second.
  file.writeUInt16LE(2, 32); // Bytes a sample.
  file.writeUInt16LE(16, 34); // Bits a sample.
  file.write("data", 36);
  file.writeUInt32LE(samples.length * 2, 40);
  samples.forEach((sample, i) => file.writeInt16LE(Math.round((sample / peak) * 0.7 * 32_767), 44 + i * 2));
  return file;
}

/** Writes every sound into a folder. */
export function writeSounds(dir: string): void {
  mkdirSync(dir, { recursive: true });
  for (const [name, voices] of Object.entries(SOUNDS)) writeFileSync(`${dir}/${name}.wav`, wav(mix(voices)));
}
