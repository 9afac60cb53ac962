import { api, must } from "../e2e/module";
import { openTable, playUses } from "./kit";

const freshId = () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");

/** The same uses as another evening would have had them: under other ids. */
function copyOf(uses) {
  const ids = new Set(uses.flatMap(({ id, message, session }) => [id, message, session]));
  return JSON.parse([...ids].reduce((json, id) => json.replaceAll(id, freshId()), JSON.stringify(uses)));
}

/** A world with these many actors, messages and past uses. Fifty uses are played, and the rest are imported copies. */
export async function worldOf(browser, actors, messages, uses) {
  const table = await openTable(browser, { bulk: { actors, messages } });
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await playUses(gm, 50, false);
  const file = JSON.parse(await api(gm, "exportData"));
  const played = file.ledger.filter(({ type }) => type === "use");
  file.ledger.unshift(...Array.from({ length: uses / 50 - 1 }, () => copyOf(played)).flat());
  await must(gm, "importData", JSON.stringify(file));
  await gm.waitForFunction((uses) => game.journal.contents[0].pages.size > uses / 50, uses);
  await must(gm, "startSession", { seats: ["@Maren"] });
  await must(gm, "adjust", "@Maren", { shards: { minor: 250 } });
  await table.leave(gm);
  return { table, gm: await table.join("Gamemaster"), player: await table.join("Player 1") };
}
