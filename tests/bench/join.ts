import { inTurn, median, openTable, ratioRow } from "./kit";
import { bytesPerOldUse, campaignOf } from "./worlds";

/** Loads a player's page until it is ready and, with the module on, shows the hand. */
async function timeJoining({ table, player }) {
  await table.settle();
  await player.reload({ waitUntil: "domcontentloaded" });
  return player.evaluate(async () => {
    await practiceTable.started;
    while (game.modules.get("fate-shards")?.active && !document.querySelector(".fate-shards-hand"))
      await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  });
}

/** Both worlds have the same hundred rolls in chat, so that the page has to look each up in the ledger. */
async function compareJoining(browser, options = {}) {
  const common = { ...options, bulk: { messages: 100 } };
  const tables = [
    await openTable(browser, { ...common, seed: await campaignOf(browser, 5000) }),
    await openTable(browser, common),
  ];
  const worlds = [];
  for (const table of tables) worlds.push({ table, player: await table.join("Player 1") });
  const times = await inTurn(worlds, 9, timeJoining);
  for (const table of tables) await table.close();
  return times.map(median);
}

export async function join(browser) {
  const [on, off] = [await compareJoining(browser), await compareJoining(browser, { modules: [] })];
  const bytes = Math.round(await bytesPerOldUse(browser, 5000));
  return [
    {
      what: "Stored, and sent to every client, for a use of a long-closed session",
      result: `${bytes} B`,
      target: "550 B",
      met: bytes <= 550,
    },
    ratioRow("Joining after 100 sessions and 5,000 uses, against none", ...on, 1.7),
    ratioRow("For comparison, the same two worlds with the module off", ...off),
  ];
}
