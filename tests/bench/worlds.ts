import { deflateRawSync, inflateRawSync } from "node:zlib";
import { must } from "../e2e/module";
import { openTable, playUses } from "./kit";

const freshId = () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

/** A page of the ledger as another evening would have left it: the same uses, under other ids. */
function copyOf(page, sort) {
  const { ledger } = page.flags["fate-shards"];
  const uses = JSON.parse(inflateRawSync(Buffer.from(ledger.entries, "base64")).toString()).filter(
    ({ type }) => type === "use",
  );
  const ids = new Set(uses.flatMap(({ id, message, session }) => [id, message, session]));
  const json = [...ids].reduce((text, id) => text.replaceAll(id, freshId()), JSON.stringify(uses));
  const flags = { "fate-shards": { ledger: { ...ledger, entries: deflateRawSync(json).toString("base64") } } };
  return { page: { ...page, _id: freshId(), sort, flags }, uses: uses.length };
}

/** A world with these many actors, messages and past uses. A hundred uses are played, and the rest are copies. */
export async function worldOf(browser, actors, messages, uses) {
  const table = await openTable(browser, { bulk: { actors, messages } });
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await playUses(gm, 100, false);
  await table.settle();
  const model = table.world().JournalEntry[0].pages.at(-1);
  const pages = [];
  for (let count = 100; count < uses;) {
    const copy = copyOf(model, -1 - pages.length);
    pages.push(copy.page);
    count += copy.uses;
  }
  await gm.evaluate(async (pages) => {
    await game.journal.contents[0].createEmbeddedDocuments("JournalEntryPage", pages);
  }, pages);
  await table.leave(gm);
  return { table, gm: await table.join("Gamemaster"), player: await table.join("Player 1") };
}
