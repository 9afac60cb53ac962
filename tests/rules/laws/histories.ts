// Random histories for the laws. A failing one shrinks to the few acts that it needs.
import fc from "fast-check";
import { seeded } from "../game";
import { ACTS, THEMES } from "./acts";
import { History, type Start, type Watcher } from "./history";

/** How many histories each law is tried on, and from which seed. `npm run test:long` raises the first. */
export const runsOr = (few: number) => ({
  numRuns: Number(process.env.LAW_RUNS ?? few),
  seed: Number(process.env.LAW_SEED ?? 1),
});

export interface Plan {
  start: Start;
  theme?: (typeof THEMES)[number];
  /** Each act, as the seed that chooses it and then makes its choices. */
  acts: number[];
}

const seed = fc.noBias(fc.noShrink(fc.nat()));

export const plans: fc.Arbitrary<Plan> = fc.record({
  start: fc.record({
    carry: fc.constantFrom(0, 0, 0, 2),
    immediateLock: fc.boolean(),
    level: fc.constantFrom(1, 4, 12),
    stock: fc.constantFrom(12, 12, 12, 4),
    seed,
  }),
  theme: fc.constantFrom(undefined, ...THEMES),
  acts: fc.noBias(fc.array(seed, { maxLength: 24, size: "max" })),
});

/** The acts of each theme, each as often as its weight says. */
const DECKS = new Map(
  [undefined, ...THEMES].map((theme) => [
    theme,
    Object.values(ACTS).flatMap(([weight, themes, make]) =>
      Array(!theme || themes.includes(theme) ? weight : 0).fill(make),
    ),
  ]),
);

/** What is rare at a real table has to be at hand from the start. */
function sitDown(game: History, theme: Plan["theme"]) {
  if (theme === "shards") for (const deed of ["Deed 0", "Deed 1"]) game.take({ type: "addMiraculous", deed });
  game.take({ type: "startSession", seats: ["ann", "bob"] });
  if (theme === "points" && game.opening.level > 1)
    game.take({ type: "adjust", changes: [{ holder: "ann", mythicTier: 1 }] });
  if (theme !== "fight") return;
  game.take({
    type: "adjust",
    changes: [{ holder: "ann", shards: { minor: 2, major: 1, miraculous: 2 } }],
    grow: true,
  });
  game.happen("fight", (at) => at.fight("ann", "orc", "bob"));
}

/** Plays a plan, on a new table or on one that a law has prepared. A failure says what had happened by then. */
export function play(plan: Plan, watchers: Watcher[] = [], counts = {}, game?: History): History {
  // Checking every record against its schema is most of the work, so one history in fifty does it.
  game ??= new History(plan.start, plan.start.seed % 50 === 0, watchers, counts);
  try {
    sitDown(game, plan.theme);
    for (const choices of plan.acts) {
      game.random = seeded(choices);
      game.pick(DECKS.get(plan.theme)!)(game);
    }
    game.random = seeded(plan.start.seed);
    for (const watcher of watchers) watcher.end?.(game);
  } catch (cause) {
    throw new Error(`After these steps:\n${game}`, { cause });
  }
  return game;
}
