import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import type { PackDocument } from "../../packs/document";
import { packText } from "../../packs/text";
import { compilePacks, PACKS } from "../../scripts/compile-packs";
import { EFFECT_IDS, type EffectId } from "../../src/rules/model/effect-ids";
import { scratchFolders } from "./support";

type Page = PackDocument & { text: { content: string } };
type Row = PackDocument & { range: number[]; description: string };

const text = packText();
const scratch = scratchFolders();
const byId = (a: PackDocument, b: PackDocument) => a._id.localeCompare(b._id);
const pages = PACKS.rules(text)[0]!.pages as Page[];

describe("the compiled packs", () => {
  const compiled = scratch();
  beforeAll(() => compilePacks(compiled));

  test.each([
    ["rules", 1],
    ["macros", 8],
    ["injuries", 6],
  ] as const)("%s gives back its %i documents unchanged", async (name, count) => {
    const out = scratch();
    await extractPack(join(compiled, name), out);
    const extracted = readdirSync(out).map((file) => JSON.parse(readFileSync(join(out, file), "utf8")));
    expect(extracted).toHaveLength(count);
    expect(extracted.sort(byId)).toEqual(PACKS[name](text).sort(byId));
  });

  test("every document has a valid id of its own, a v13 core version, and an image that exists", () => {
    const all = Object.values(PACKS)
      .flatMap((documents) => documents(text))
      .flatMap((parent) => [parent, ...((parent.pages ?? parent.results ?? []) as PackDocument[])]);
    expect(new Set(all.map(({ _id }) => _id)).size).toBe(1 + 5 + 8 + 6 + 54);
    for (const { _id, _stats, img } of all) {
      expect(_id).toMatch(/^[A-Za-z0-9]{16}$/);
      expect(_stats.coreVersion).toMatch(/^13\.\d+$/);
      if (typeof img === "string") expect(existsSync(img.replace("modules/fate-shards/", "")), img).toBe(true);
    }
  });
});

describe("the rules journal", () => {
  const HEADINGS: Record<EffectId, [heading: string, rule: string]> = {
    reroll: ["Reroll", "S20"],
    step: ["Step", "S21"],
    halveDamage: ["Halve Damage", "S22"],
    rollTwice: ["Roll Twice", "S23"],
    stride: ["Stride", "S24"],
    negateDamage: ["Negate Damage", "S25"],
    rerollBest: ["Best of Two", "S26"],
    extraAction: ["Extra Action", "S27"],
    wardDeath: ["Ward Off Death", "S28"],
    shiftResult: ["Shift Result", "S29"],
    extraTurn: ["Extra Turn", "S30"],
    grantMajor: ["Shared Fortune", "S31"],
    bonusBefore: ["Bonus +4", "H5"],
    bonusAfter: ["Bonus +2", "H6"],
    recoverHp: ["Recover", "H7"],
    retrySave: ["Retry a Save", "H8"],
    cheatDeath: ["Cheat Death", "H9"],
    burnReroll: ["Heroic Reroll", "H10"],
    burnEnemyReroll: ["Enemy Reroll", "H11"],
    surge: ["Surge", "M6"],
    mythicPower: ["Mythic Power", "M6"],
  };
  const PAGE_OF: Record<string, string> = { S: "rulesShards00000", H: "rulesHeroPoints0", M: "rulesMythic00000" };

  test("keeps the ids that cards link to", () => {
    expect(PACKS.rules(text)).toMatchObject([{ _id: "fateShardsRules0" }]);
    expect(pages.map(({ _id }) => _id)).toEqual([
      "rulesPouch000000",
      "rulesShards00000",
      "rulesHeroPoints0",
      "rulesMythic00000",
      "rulesBothSets000",
    ]);
  });

  test.each(EFFECT_IDS)("%s has a heading, with its rule number beneath", (effect) => {
    const [heading, rule] = HEADINGS[effect];
    const page = pages.find(({ _id }) => _id === PAGE_OF[rule[0]!])!;
    const section = page.text.content.split(`<h2>${heading}</h2>`)[1];
    expect(section?.match(/\b[SHM]\d+\b/)?.[0]).toBe(rule);
  });

  test("states every numbered rule", () => {
    const html = pages.map(({ text }) => text.content).join("");
    const stated = [...html.matchAll(/<strong>(?:Ruling, )?([SHMB]\d+)/g)].map(([, rule]) => rule);
    const numbered = Object.entries({ S: 38, H: 15, M: 7, B: 9 }).flatMap(([set, last]) =>
      Array.from({ length: last }, (_, index) => `${set}${index + 1}`),
    );
    expect(new Set(stated)).toEqual(new Set(numbered));
  });
});

describe("the macros", () => {
  const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

  async function execute(name: string, scope: { token?: object; character?: string; latest?: string } = {}) {
    const calls: unknown[][] = [];
    const api = new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args: unknown[]) =>
            method === "latestRoll" ? scope.latest : calls.push([method, ...args]),
      },
    );
    const game = { modules: new Map([["fate-shards", { api }]]) };
    const warn = vi.fn();
    const { command } = PACKS.macros(text).find((macro) => macro.name === name)!;
    const script = new AsyncFunction("game", "ui", "token", "character", command as string);
    await script(game, { notifications: { warn } }, scope.token ?? null, scope.character ?? null);
    return { calls, warn };
  }

  test.each([
    ["Open the Pouch", ["openPouch"]],
    ["Start Session", ["askToStartSession"]],
    ["End Session", ["endSession"]],
    ["Show My Hand", ["openHand"]],
    ["Reroll My Last Roll", ["use", "own", "reroll", "last roll"]],
    ["+2 to My Last Roll", ["use", "own", "bonusAfter", "last roll"]],
    ["Roll Twice on My Next Roll", ["use", "own", "rollTwice"]],
    ["+4 to My Next Roll", ["use", "own", "bonusBefore"]],
  ])("%s makes one call to the API", async (name, call) => {
    expect((await execute(name, { character: "own", latest: "last roll" })).calls).toEqual([call]);
  });

  test("a selected token comes before the user's character", async () => {
    const { calls } = await execute("+4 to My Next Roll", { token: { actor: "selected" }, character: "own" });
    expect(calls).toEqual([["use", "selected", "bonusBefore"]]);
  });

  test.each([
    ["neither", "+4 to My Next Roll", {}],
    ["no roll to change", "Reroll My Last Roll", { character: "own" }],
  ])("with %s, the user is told and nothing is used", async (_, name, scope) => {
    const { calls, warn } = await execute(name, scope);
    expect(calls).toEqual([]);
    expect(warn).toHaveBeenCalledOnce();
  });
});

describe("the injury tables (H12)", () => {
  test("keep the ids that the module draws from", () => {
    expect(PACKS.injuries(text).map(({ _id }) => _id)).toEqual([
      "injuriesPhysical",
      "injuriesFire0000",
      "injuriesCold0000",
      "injuriesAcid0000",
      "injuriesShock000",
      "injuriesOther000",
    ]);
  });

  test.each(PACKS.injuries(text))("$name has one injury for each face, and only the worst needs a wish", (table) => {
    const rows = table.results as Row[];
    expect(table.formula).toBe("1d9");
    expect(rows.map(({ range }) => range)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((face) => [face, face]));
    expect(rows.filter(({ description }) => description.includes("wish"))).toEqual([rows[8]]);
    for (const { description } of rows) expect(description).toMatch(/^[^<>&]+\.$/);
  });
});
