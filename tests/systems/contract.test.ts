// @vitest-environment happy-dom
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { adapterFor, loadAdapter } from "../../src/systems";
import { d20Of, naturalOf, twiceOf } from "../../src/systems/d20/roll-data";
import { difference, patched } from "../../src/util/patch";
import { editOf, parseMessage, rewriteMessage } from "../../src/systems/changes";
import * as dnd5e from "./dnd5e/fixtures";
import { plainCards } from "./generic/fixtures";
import * as pf1 from "./pf1/fixtures";
import * as pf2e from "./pf2e/fixtures";
import { lookAlikes } from "./look-alikes";
import { SAMPLES_DIR } from "../samples";

const CARDS = {
  generic: plainCards,
  pf2e: pf2e.cards,
  pf1: pf1.cards,
  dnd5e: { ...dnd5e.d20Cards, ...dnd5e.typedCards, ...dnd5e.otherCards },
};

const label = () => "Bonus";
const buy = (index, ...changes) => changes.map((change, i) => ({ id: `use${i}`, index, change }));
const reroll = (face) => ({ type: "die", face, keep: "new", reroll: true });
const PLUS_TWO = { type: "bonus", amount: 2, effect: "bonusAfter" };

await Promise.all(["pf2e", "sf2e", "pf1", "dnd5e"].map((system) => loadAdapter(system)));

function play(system) {
  vi.stubGlobal("game", { ...pf2e.gameFor(system), users: new Map([["player", { isGM: false }]]) });
  return adapterFor(system);
}

/** Rerolls each thrown d20 of a card with +2 bought, and checks the card that results and the way back. */
function checkRewrites(adapter, message, name) {
  const frozen = JSON.stringify(message);
  const { d20s } = parseMessage(adapter, message);
  d20s.forEach((reading, index) => {
    if (reading.fixed) return;
    const { message: next, stuck } = rewriteMessage(adapter, message, buy(index, PLUS_TWO, reroll(13)), label);
    const { data } = editOf(reading, index, buy(index, PLUS_TWO, reroll(13)), label);
    const counted = d20Of(reading.data).kept;
    expect(data.total, name).toBeCloseTo(reading.data.total - (counted.count ?? counted.result) + 13 + 2);
    if (stuck.length) return expect(next, name).toBe(message);
    const after = parseMessage(adapter, next).d20s;
    const totals = d20s.map((other, i) => (i === index ? data.total : other.data.total));
    expect(
      after.map((other) => other.data.total),
      name,
    ).toEqual(totals);
    expect([naturalOf(after[index].data), after[index].kind], name).toEqual([13, reading.kind]);
    expect(patched(next, difference(next, message)), name).toEqual(message);
  });
  expect(JSON.stringify(message), name).toBe(frozen);
}

/** Replaces one field, picked by `choices`, anywhere in some data: the JSON of its rolls included. */
function spoil(data, choices, value) {
  const [choice, ...rest] = choices;
  if (typeof data === "string" && data.startsWith('{"')) return JSON.stringify(spoil(JSON.parse(data), choices, value));
  const keys = data && typeof data === "object" ? Object.keys(data) : [];
  if (choice === undefined || !keys.length) return value;
  const key = keys[choice % keys.length];
  return Object.assign(Array.isArray(data) ? [...data] : { ...data }, { [key]: spoil(data[key], rest, value) });
}

describe.each(Object.entries(CARDS))("the %s adapter", (system, cards) => {
  test("tells attacks, saves, skills and initiative apart", () => {
    const adapter = play(system);
    for (const kind of ["attack", "save", "skill", "initiative"]) {
      expect(parseMessage(adapter, cards[kind]).d20s.map((d20) => d20.kind)).toEqual([kind]);
    }
  });

  test("B1 rewrites one d20 of a card, leaves the others, and can be taken back exactly", () => {
    const adapter = play(system);
    for (const [name, message] of Object.entries(cards)) checkRewrites(adapter, message, name);
    expect(rewriteMessage(adapter, cards.attack, buy(0, reroll(13)), label).stuck).toEqual([]);
  });

  test("B3 rolls twice by a second die, and cancels that again", () => {
    const [reading] = parseMessage(play(system), cards.skill).d20s;
    const second = { type: "die", face: 20, keep: "high" };
    const twice = editOf(reading, 0, buy(0, second), label);
    const cancelled = editOf(reading, 0, buy(0, second, { type: "first" }), label);
    expect([twice.natural, twiceOf(twice.data)]).toEqual([20, 1]);
    expect([cancelled.data.total, twiceOf(cancelled.data)]).toEqual([reading.data.total, 0]);
  });

  test("B2 an opponent's reroll leaves the roller theirs", () => {
    const [reading] = parseMessage(play(system), cards.skill).d20s;
    const used = (change) => editOf(reading, 0, buy(0, change), label).rerolled;
    expect([used(reroll(13)), used({ ...reroll(13), spares: true })]).toEqual([true, false]);
  });

  test("reads core's own rolls too", () => {
    expect(parseMessage(play(system), plainCards.bare).d20s).toMatchObject([{ kind: "unknown", data: { total: 16 } }]);
  });

  test("never throws on a card with a field missing or of another type", () => {
    const adapter = play(system);
    const quiet = vi.spyOn(console, "warn").mockImplementation(() => {});
    const junk = fc.constantFrom(undefined, null, 0, "", "x", [], {}, [null], true);
    const spoiled = fc
      .tuple(fc.constantFrom(...Object.values(cards)), fc.array(fc.nat(), { minLength: 2, maxLength: 8 }), junk)
      // Foundry's schema keeps these two strings.
      .map(([card, path, value]) => ({ ...spoil(card, path, value), content: card.content, flavor: card.flavor }));
    fc.assert(
      fc.property(spoiled, (message) => {
        const { d20s } = parseMessage(adapter, message);
        const { stuck, message: next } = rewriteMessage(adapter, message, buy(0, reroll(13), PLUS_TWO), label);
        // Nothing is bought for nothing: the card changes, or a follow-up card is called for.
        if (d20s.length) expect(stuck.length > 0 || next !== message).toBe(true);
      }),
      { seed: 20, numRuns: 2000 },
    );
    quiet.mockRestore();
  });
});

const load = (file) => JSON.parse(readFileSync(join(SAMPLES_DIR, file), "utf8"));
const found = existsSync(SAMPLES_DIR);
if (!found) console.warn(`${SAMPLES_DIR} is absent, so the tests on real chat messages are skipped.`);

const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];
const KINDS = { attack: "attack", save: "save", skill: "skill", initiative: "initiative", "recovery-check": "flat" };
const FIRST_VERSION = { pf2e: 7, pf1: 11, dnd5e: 5 };

/** Checks messages against what an index says of them, and that each comes back unchanged from a reroll. */
function checkIndexed(entries) {
  expect(entries.length).toBeGreaterThan(0);
  for (const { file, message, system, systemVersion, kind, expected } of entries) {
    const core = file.startsWith("core/");
    for (const adapter of core ? [play("generic"), play(system)] : [play(system)]) {
      checkRewrites(adapter, message, file);
      if (!core && parseInt(systemVersion) < FIRST_VERSION[system]) continue;
      const { d20s, damage } = parseMessage(adapter, message);
      const [first] = d20s;
      expect(first ? naturalOf(first.data) : null, file).toBe(expected.keptNatural);
      if (kind.startsWith("damage") && expected.total) expect(damage[0].total, file).toBe(expected.total);
      if (kind.startsWith("healing")) expect(damage, file).toEqual([]);
      if (!first) continue;
      const { total } = first.data;
      expect([total, !!first.rerolled], file).toEqual([expected.total, expected.isReroll]);
      expect(first.kind, file).toBe(KINDS[kind] ?? first.kind);
      if (expected.outcome) expect(OUTCOMES[first.degree(expected.keptNatural, total)], file).toBe(expected.outcome);
      else if (expected.dc)
        expect([first.degree(10, expected.dc - 1), first.degree(10, expected.dc)], file).toEqual([1, 2]);
      const dice = expected.attacks?.flatMap((attack) => [attack.total, attack.confirmTotal ?? []].flat());
      if (dice)
        expect(
          d20s.map(({ data }) => data.total),
          file,
        ).toEqual(dice);
    }
  }
}

test("every look-alike of a real message reads as its index says", () => checkIndexed(lookAlikes));

test.skipIf(!found)("every real message reads as its index says", () => {
  const entries = load("index.json").filter(({ expected }) => expected);
  checkIndexed(entries.map((entry) => ({ ...entry, message: load(entry.file) })));
});

test("an unknown major version shows no DC, no outcome and no die but a player's own", async () => {
  play("dnd5e");
  game.settings = { get: () => "all" };
  const seen = async (version, message) => {
    const [{ shown, outcomeShown, veiled }] = parseMessage(await loadAdapter("dnd5e", version), message).d20s;
    return [!!shown, !!outcomeShown, !!veiled];
  };
  const foes = { ...dnd5e.d20Cards.attack, author: "gm" };
  expect(await seen("6.0.6", foes)).toEqual([true, true, false]);
  expect(await seen("7.0.0", foes)).toEqual([false, false, true]);
  expect(await seen("7.0.0", dnd5e.d20Cards.attack)).toEqual([false, false, false]);
  expect(await seen("7.0.0", plainCards.bare)).toEqual([false, false, true]);
  const systems = [
    ["pf2e", "9.0.0"],
    ["sf2e", "2.0.0"],
    ["pf1", "12.0"],
    ["pf2e", "8.1.0"],
    ["other", "99"],
  ];
  const unknown = [];
  for (const system of systems) unknown.push(!!(await loadAdapter(...system)).unknownVersion);
  expect(unknown).toEqual([true, true, true, false, false]);
});
