/** A system that the module does not know, with the adapter that the manual gives for it. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { spawnSync } from "node:child_process";
import { expect, test } from "../harness";
import { api, cardFor } from "../module";
import { sitDown } from "./support";

const MODULE_DIR = process.env.MODULE_DIR ?? "dist";

let project: string;
test.beforeEach(() => void (project = mkdtempSync(join(tmpdir(), "adapter-"))));
test.afterEach(() => rmSync(project, { recursive: true, force: true }));

/** Makes a module of the manual's example, which must compile against the packed types and nothing else. */
function buildAdapter(): void {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync("docs/adapters.md", "utf8"))!;
  cpSync("package.json", join(project, "node_modules/fate-shards/package.json"));
  cpSync(join(MODULE_DIR, "api.d.ts"), join(project, "node_modules/fate-shards/dist/api.d.ts"));
  const manifest = { id: "lanterns-fate", title: "Lanterns", version: "1", esmodules: ["adapter.js"] };
  writeFileSync(join(project, "module.json"), JSON.stringify(manifest));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "adapter.ts"), example!);
  const flags = ["--strict", "--module", "nodenext", "--lib", "es2023", "adapter.ts"];
  const tsc = spawnSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags], {
    cwd: project,
    encoding: "utf8",
  });
  expect([tsc.status, tsc.stdout]).toEqual([0, ""]);
}

test("the manual's adapter plays a reroll, a Halve and a rescue in a new system", async ({ openTable }) => {
  buildAdapter();
  const table = await openTable({ system: "lanterns", modules: [MODULE_DIR, project] });
  const { gm, player, use, undo, roll } = await sitDown(table, { minor: 2, major: 1 });
  const grit = () => player.evaluate(() => game.user.character.system.grit.now);
  const verdict = (id: string) => player.card(id).locator(".lanterns-roll");

  await player.targetToken("Foe 1");
  const attack = await roll(player, "Attack", 3);
  await expect(verdict(attack)).toHaveText("8: Failure");
  await gm.scriptDice(14);
  await cardFor(player, attack, "reroll").click();
  await expect(verdict(attack)).toHaveText("19: Success");
  await table.settle();
  await undo((await api(gm, "ledger")).at(-1).id);
  await expect(verdict(attack)).toHaveText("8: Failure");

  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const damage = await roll(gm, "Damage", 7);
  await cardFor(player, damage, "halveDamage").click();
  await gm.card(damage).getByRole("button", { name: "Deal 5" }).click();
  await expect.poll(grit).toBe(15);
  expect(await api(player, "hand", "@Maren")).toMatchObject({ minor: 1 });

  await player.applyDamage(15);
  expect(await grit()).toBe(0);
  await use("wardDeath");
  expect(await grit()).toBe(1);
  expect(await api(player, "hand", "@Maren")).toMatchObject({ major: 0 });
});
