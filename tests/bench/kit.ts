import type { Browser } from "@playwright/test";
import { createTable } from "../e2e/harness/table";

/** One line of the report. `met` is absent where there is no target. */
export interface Row {
  what: string;
  result: string;
  target?: string;
  met?: boolean;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const ratioRow = (what: string, value: number, baseline: number, limit?: number, unit = "ms"): Row => ({
  what,
  result: `${(value / baseline).toFixed(2)}× (${+value.toPrecision(3)} against ${+baseline.toPrecision(3)} ${unit})`,
  ...(limit && { target: `${limit}×`, met: value / baseline <= limit }),
});

export const kB = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;

/** Plays the same thing in each world, turn about and in changing order, and gives each world's results. */
export async function inTurn<World, Result>(worlds: World[], rounds: number, play: (world: World) => Promise<Result>) {
  const results: Result[][] = worlds.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const order = round % 2 ? [...worlds.keys()] : [...worlds.keys()].reverse();
    for (const i of order) results[i].push(await play(worlds[i]));
  }
  return results;
}

/** Opens a practice table whose pages can run the functions in these files. */
export async function openTable(browser: Browser, options = {}) {
  const table = await createTable(browser, options);
  return {
    ...table,
    async join(user: string) {
      const seat = await table.join(user);
      // tsx wraps named functions in this helper, which does not travel with them into the page.
      await seat.evaluate("globalThis.__name = (fn) => fn");
      return seat;
    },
    async close() {
      const problems = table.problems();
      await table.close();
      if (problems.length) throw new Error(problems.join("\n"));
    },
  };
}

/** Has Maren roll and reroll `count` times from this page, with a hand that is topped up now and then. */
export function playUses(gm, count: number, keepMessages = true) {
  return gm.evaluate(
    async ([count, keepMessages]) => {
      const { api } = game.modules.get("fate-shards");
      const actor = game.actors.getName("Maren");
      const must = (result) => {
        if (!result.ok) throw new Error(result.reason);
      };
      CONFIG.Dice.randomUniform = () => 0.1 + Math.random() * 0.8;
      must(await api.setStock({ minor: 300 }));
      for (let i = 0; i < count; i++) {
        if (i % 200 === 0) must(await api.adjust(actor, { shards: { minor: 250 } }));
        const message = await new Roll("1d20 + 5").toMessage({ speaker: ChatMessage.getSpeaker({ actor }) });
        must(await api.use(actor, "reroll", { message }));
        if (!keepMessages) await message.delete();
      }
      must(await api.adjust(actor, { shards: { minor: 250 } }));
    },
    [count, keepMessages],
  );
}
