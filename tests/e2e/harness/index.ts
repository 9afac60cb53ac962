import { test as base, expect } from "@playwright/test";
import { createTable, type OpenOptions, type Table } from "./table";

export { FOES, HEROES, idFor, OTHER_SCENE_ID, SCENE_ID, uuidsOf } from "../../practice-table/shared/cast";
export { SAMPLES_DIR } from "../../samples";
export { postMessage, postSample, readSample } from "./samples";
export type { Seat } from "./seat";
export type { JoinOptions, Table } from "./table";
export { expect };

export const GENERATIONS = [13, 14] as const;

/** Ends the title of a test that runs on each generation, so that `npm test` runs it on the newest only. */
export const longIfOlder = (generation: number): string => (generation < Math.max(...GENERATIONS) ? " @long" : "");

/** `openTable` starts a fresh server. The test fails if any of its pages had a problem that was not allowed. */
export const test = base.extend<{ openTable: (options?: OpenOptions) => Promise<Table> }>({
  openTable: async ({ browser }, use) => {
    const tables: Table[] = [];
    await use(async (options) => {
      const table = await createTable(browser, options);
      tables.push(table);
      return table;
    });
    const problems = tables.flatMap((table) => table.problems());
    for (const table of tables) await table.close();
    expect(problems, "problems on the table's pages").toEqual([]);
  },
});
