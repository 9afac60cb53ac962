import { must } from "../e2e/module";
import { openTable, playUses } from "./kit";

const USES_A_SESSION = 50;

const freshId = () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

let played;

/** The world after one session of fifty uses. It is played once a run. */
async function oneSession(browser) {
  const table = await openTable(browser);
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await playUses(gm, USES_A_SESSION, false);
  await must(gm, "endSession");
  await table.settle();
  const world = table.world();
  await table.close();
  return world;
}

/** The ledger's pages as another session would have left them: the same entries under other ids. */
function copyOf(pages) {
  const entries = pages.flatMap(({ flags }) =>
    Object.values(flags["fate-shards"].ledger.entries).map((text) => JSON.parse(text)),
  );
  const ids = new Set([...entries.flatMap(({ id, message }) => [id, message ?? id]), ...pages.map(({ _id }) => _id)]);
  const fresh = new Map([...ids].map((id) => [id, freshId()]));
  const copies = JSON.parse(JSON.stringify(pages).replace(/\w{16}/g, (word) => fresh.get(word) ?? word));
  for (const copy of copies) copy.flags["fate-shards"].ledger.book = pages[0].flags["fate-shards"].ledger.book;
  return copies;
}

/** Seeds a world with a campaign of this many uses, whose earlier sessions are copies of its last. */
export async function campaignOf(browser, uses) {
  const { Setting, JournalEntry } = await (played ??= oneSession(browser));
  const [journal] = JournalEntry;
  const earlier = Array.from({ length: uses / USES_A_SESSION - 1 }, () => copyOf(journal.pages)).flat();
  const pages = [...earlier, ...journal.pages].map((page, sort) => ({ ...page, sort }));
  return (world) => void Object.assign(world, structuredClone({ Setting, JournalEntry: [{ ...journal, pages }] }));
}

/** A world with these many actors, messages and past uses, in which a new session has begun. */
export async function worldOf(browser, actors, messages, uses) {
  const table = await openTable(browser, { bulk: { actors, messages }, seed: await campaignOf(browser, uses) });
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await must(gm, "adjustAll", [
    { holder: "@Maren", shards: { minor: 250 } },
    { holder: "gm", shards: { minor: 0 } },
  ]);
  return { table, gm, player: await table.join("Player 1") };
}
