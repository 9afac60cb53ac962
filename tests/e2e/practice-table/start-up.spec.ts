/** Start-up, hosting and packs, and how the practice table complains. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import type * as Client from "../../practice-table/client/index";
import type { Macro, RollTable } from "../../practice-table/client/documents/library";
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, longIfOlder, test } from "../harness";
import { FIXTURE, noted, variant } from "./support";

async function withPacks(): Promise<string> {
  const _stats = { coreVersion: "13.351" };
  const _id = "fixture000000001";
  const child = (kind: string, data: Client.Data) => [{ _id, _key: `!${kind}!${_id}.${_id}`, ...data }];
  const content = `<p>@UUID[Compendium.fixture.tables.RollTable.${_id}]{Draw}</p>`;
  const packs = [
    ["journal", "JournalEntry", { _stats, pages: child("journal.pages", { name: "Page", text: { content } }) }],
    [
      "tables",
      "RollTable",
      { _stats, formula: "1d2", results: child("tables.results", { name: "Ow", range: [1, 2] }) },
    ],
    ["macros", "Macro", { type: "script", command: "return speaker.alias;" }],
  ] as const;
  const dir = variant({ packs: packs.map(([name, type]) => ({ name, label: name, type, path: `packs/${name}` })) });
  for (const [name, type, data] of packs) {
    mkdirSync(join(dir, name));
    writeFileSync(join(dir, name, "a.json"), JSON.stringify({ _id, _key: `!${name}!${_id}`, name: type, ...data }));
    await compilePack(join(dir, name), join(dir, "packs", name));
  }
  return dir;
}

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test(`starts in stages, under a prefix, without secure-context APIs${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable({ ...options, bulk: { actors: 2000, messages: 10_000 } });
      const gm = await table.join("Gamemaster");
      expect(await noted(gm, "stage")).toEqual([
        ["import", null, false],
        ["init", null, false],
        ["i18nInit", null, false],
        ["setup", "Gamemaster", true],
        ["ready", "Gamemaster", true],
      ]);
      expect(await noted(gm, "card")).toEqual(Array(100).fill([{ attached: false, context: true, ready: false }]));
      expect(await noted(gm, "early")).toEqual([[expect.stringContaining("before the Game is ready")]]);
      expect(await gm.evaluate("[game.release.generation, game.actors.size]")).toEqual([generation, 2006]);
      expect(await gm.evaluate("[crypto.randomUUID, navigator.locks, game.dice3d].filter(Boolean)")).toEqual([]);
      await gm.locator("#chat .chat-scroll").evaluate((log) => log.scrollTo(0, 0));
      await expect(gm.locator("#chat .chat-message")).toHaveCount(200);

      const status = (path: string) => gm.evaluate(async (url) => (await fetch(url)).status, path);
      expect(await status("modules/fixture/en.json")).toBe(200);
      expect(await status("modules/fixture/EN.json")).toBe(404);
      expect(await status("/modules/fixture/en.json")).toBe(404);
      await expect.poll(table.problems).toHaveLength(2);
      table.allow(/404/);
    });

    test("reports what is missing, deprecated or broken @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster");
      await expect(gm.evaluate("game.playlists")).rejects.toThrow("lacks game.playlists");
      await expect(gm.evaluate("game.user.assignHotbarMacro")).rejects.toThrow("lacks User#assignHotbarMacro");
      const helper = "try { Handlebars.compile('{{add 1 2}}')({}) } catch (error) { error.message }";
      expect(await gm.evaluate(helper)).toContain("Missing helper");
      await expect(gm.evaluate("game.user.getFlag('absent', 'a')")).rejects.toThrow("not currently active");
      await expect(gm.evaluate("game.keybindings.register('fixture', 'late', {})")).rejects.toThrow("after the init");
      await gm.evaluate("game.i18n.localize('FIXTURE.Absent'); void renderTemplate");
      const reached = await gm.evaluate(() => {
        let second = false;
        Hooks.on("probe", () => JSON.parse("{"));
        Hooks.on("probe", () => (second = true));
        return Hooks.callAll("probe") && second;
      });
      expect(reached).toBe(true);
      const kinds = table.problems().map((problem) => /\[(\w+)\]/.exec(problem)?.[1]);
      expect(kinds).toEqual(["lacks", "lacks", "i18n", "deprecated", "hook"]);
      table.allow(/./);
    });

    test("reads compiled packs, and reports a document without a core version @long", async ({ openTable }) => {
      const table = await openTable({ generation, modules: [await withPacks()] });
      const player = await table.join("Player 1");
      await player.locator("#library").getByText("JournalEntry").click();
      await player.locator(".journal-entry-page a.content-link").click();
      await expect(player.card()).toContainText("Ow");
      const rolled = await player.evaluate(async () => {
        const [injuries] = (await game.packs.get("fixture.tables")?.getDocuments()) as RollTable[];
        return (await injuries?.roll())?.results[0]?.name;
      });
      expect([rolled, table.problems()]).toEqual(["Ow", []]);
      const run = async () => ((await fromUuid("Compendium.fixture.macros.Macro.fixture000000001")) as Macro).execute();
      expect(await player.evaluate(run)).toBe("Maren");
      expect(table.problems()).toEqual([expect.stringContaining("coreVersion")]);
      table.allow(/coreVersion/);
    });
  });
}
