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

const recordOn = (page) => page.flags["fate-shards"].ledger;

/** Each line of some pages: its id, its entry, and its paragraph of the page's text. */
const linesOn = (pages) =>
  pages.flatMap((page) => {
    const paragraphs = page.text.content.match(/<p>.*?<\/p>/gs);
    return Object.entries(recordOn(page).entries).map(([id, entry], i) => ({ id, entry, paragraph: paragraphs[i] }));
  });

/** The same lines as another session would have left them, under other ids. */
function copyOf(lines) {
  const ids = lines.flatMap(({ id, entry }) => [id, JSON.parse(entry).message ?? id]);
  const fresh = new Map(ids.map((id) => [id, freshId()]));
  return JSON.parse(JSON.stringify(lines).replace(/\w{16}/g, (word) => fresh.get(word) ?? word));
}

/** Lines on pages that are as full as this one. */
function pagesLike(page, lines) {
  const size = Object.keys(recordOn(page).entries).length;
  return Array.from({ length: Math.ceil(lines.length / size) }, (_, sort) => {
    const own = lines.slice(sort * size, (sort + 1) * size);
    const ledger = { ...recordOn(page), entries: Object.fromEntries(own.map(({ id, entry }) => [id, entry])) };
    const text = { ...page.text, content: own.map(({ paragraph }) => paragraph).join("") };
    return { ...page, _id: freshId(), sort, text, flags: { "fate-shards": { ledger, textPending: false } } };
  });
}

const seedOf = (documents) => (world) => void Object.assign(world, structuredClone(documents));

/** Its earlier sessions are copies of its last. A GM then opens it, and the module shrinks what is old. */
async function playCampaign(browser, uses) {
  const { Setting, JournalEntry } = await (played ??= oneSession(browser));
  const [journal] = JournalEntry;
  const last = linesOn(journal.pages);
  const earlier = Array.from({ length: uses / USES_A_SESSION - 1 }, () => copyOf(last)).flat();
  const pages = pagesLike(journal.pages[0], [...earlier, ...last]);
  const table = await openTable(browser, { seed: seedOf({ Setting, JournalEntry: [{ ...journal, pages }] }) });
  await table.join("Gamemaster");
  await table.settle();
  const world = table.world();
  await table.close();
  return { Setting: world.Setting, JournalEntry: world.JournalEntry };
}

const campaigns = {};

/** The settings and the journal of a campaign of this many uses. */
const documentsOf = (browser, uses) => (campaigns[uses] ??= playCampaign(browser, uses));

/** Seeds a world with them. */
export const campaignOf = async (browser, uses) => seedOf(await documentsOf(browser, uses));

/** What the older half of its journal's pages weigh, as the server sends them, for each use on them. */
export async function bytesPerOldUse(browser, uses) {
  const [{ pages }] = (await documentsOf(browser, uses)).JournalEntry;
  const older = pages.slice(0, pages.length / 2);
  const count = linesOn(older).filter(({ entry }) => JSON.parse(entry).type === "use").length;
  return Buffer.byteLength(JSON.stringify(older)) / count;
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
