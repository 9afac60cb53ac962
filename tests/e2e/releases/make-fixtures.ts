/** Plays a campaign with the built module, and saves its world, its export, what it shows of them, and the world once
 * that export has been imported into it. Run it once a release. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { defaultModule } from "../../practice-table/server/index";
import { launchOptions } from "../harness/browser";
import { createTable } from "../harness/table";
import { api, must } from "../module";
import { playCampaign } from "./campaign";
import { recapAtEnd, shownOn } from "./shown";

const { version } = JSON.parse(readFileSync(join(defaultModule(), "module.json"), "utf8"));

/** A released version's fixtures are never written over. */
const save = (kind: string, text: string) =>
  writeFileSync(new URL(`../../fixtures/${kind}-${version}.json`, import.meta.url), text, { flag: "wx" });

const browser = await chromium.launch(launchOptions());
const table = await createTable(browser, { generation: 14 });
try {
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  // tsx wraps named functions in this helper, which does not travel with them into the page.
  for (const seat of [gm, player]) await seat.evaluate("globalThis.__name = (fn) => fn");
  await playCampaign({ table, gm });
  const world = { system: table.system, documents: table.world() };
  const exported = await api(gm, "exportData");
  const shown = { gm: await shownOn(gm), player: await shownOn(player), recap: await recapAtEnd(table, gm) };
  await must(gm, "importData", exported);
  await table.settle();
  const imported = { system: table.system, documents: table.world() };
  if (table.problems().length) throw new Error(table.problems().join("\n"));
  save("world", JSON.stringify(world));
  save("imported", JSON.stringify(imported));
  save("export", exported);
  save("shown", JSON.stringify(shown));
} finally {
  await table.close();
  await browser.close();
}
