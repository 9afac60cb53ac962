import { lacks } from "../harsh";

export interface PlayedSound {
  src: string;
  channel: string;
}

/** Every sound that this page has played. */
export const soundsPlayed: PlayedSound[] = [];

/** As in a browser, nothing is heard before the user's first gesture; what was asked for until then is played with it. */
export class AudioHelper {
  static readonly #unlock = new Promise((resolve) => {
    for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, resolve, { once: true, capture: true });
  });

  locked = true;

  constructor() {
    void AudioHelper.#unlock.then(() => (this.locked = false));
  }

  static async play(
    data: { src: string; volume?: number; channel?: string },
    toOthers: unknown = false,
  ): Promise<void> {
    if (toOthers) lacks("playing a sound for other users");
    const { src, volume = 1, channel = "interface" } = data;
    await AudioHelper.#unlock;
    soundsPlayed.push({ src, channel });
    // Core's interface volume starts at a half.
    await Object.assign(new Audio(src), { volume: volume / 2 }).play();
  }
}
