/** `globalThis.practiceTable`: what a test may ask of a page. Foundry has nothing like it. */
import { skewClock } from "./clock";
import { connection } from "./connection";
import { diceShown, landDice } from "./dice-so-nice";
import { manualDice } from "./dice/roll";
import { DiceTerm } from "./dice/terms";
import { soundsPlayed } from "./helpers/audio";
import { drain } from "./pending";
import { CONFIG } from "./state";
import { notices } from "./ui/notifications";
import { textsScrolled } from "./ui/scrolling-text";

skewClock();

const scripted: number[] = [];
let sides = 20;

// The size of the die being thrown is noted, so that a script can name faces without naming dice.
// eslint-disable-next-line @typescript-eslint/unbound-method -- called with its own `this` below
const { randomFace } = DiceTerm.prototype;
DiceTerm.prototype.randomFace = function (this: DiceTerm) {
  sides = this.faces;
  const face = randomFace.call(this);
  sides = 20;
  return face;
};

function scriptedUniform(): number {
  const face = scripted.shift();
  if (face === undefined) return Math.random();
  if (face < 1 || face > sides) throw new Error(`A d${String(sides)} cannot show the scripted ${String(face)}`);
  return 1 - (face - 0.5) / sides;
}

export const started = Promise.withResolvers<unknown>();

export const practiceTable = {
  /** Resolves after the `ready` hook, and rejects if the page cannot start. */
  started: started.promise,
  notices,
  diceShown,
  soundsPlayed,
  textsScrolled,
  landDice,
  manualDice,

  /** The next dice thrown on this page show these faces. A direct call to `randomUniform` counts as a d20. */
  scriptDice(faces: number[]): void {
    scripted.splice(0, Infinity, ...faces);
    CONFIG.Dice.randomUniform = scriptedUniform;
  },

  /** Waits for this page's writes and renders, and for whatever the server has sent it so far. */
  async settle(): Promise<void> {
    const quiet = async () => {
      await drain();
      await connection.request((id) => ({ kind: "barrier", id }));
      await drain();
      await new Promise(requestAnimationFrame);
    };
    await Promise.race([quiet(), connection.lost]);
  },
};
