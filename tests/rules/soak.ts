// Plays random evenings until a million commands have been decided: `npm run soak -- [--commands N] [--seed N]`.
import { parseArgs } from "node:util";
import fc from "fast-check";
import { type Counts, evenings } from "./evening";

const { values } = parseArgs({
  options: { commands: { type: "string", default: "1000000" }, seed: { type: "string", default: "1" } },
});
const [commands, first] = [Number(values.commands), Number(values.seed)];
if (!Number.isInteger(commands) || !Number.isInteger(first))
  throw new Error("--commands and --seed take whole numbers.");

const counts: Counts = { commands: 0 };
for (let seed = first; counts.commands < commands; seed++) fc.assert(evenings(counts), { seed, numRuns: 100 });

for (const key of Object.keys(counts).sort()) console.log(`${String(counts[key]).padStart(9)}  ${key}`);
console.log("Every check held.");
