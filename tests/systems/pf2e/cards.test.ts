// @vitest-environment happy-dom
import { existsSync, readFileSync } from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import type { Change } from "../../../src/rules/model/writes";
import type { Patch } from "../../../src/util/patch";
import type { Caveat, D20Reading, MessageData } from "../../../src/systems/adapter";
import { changeRoll, naturalOf, parseRoll } from "../../../src/systems/d20/roll-data";
import { pf2e } from "../../../src/systems/pf2e";
import { OUTCOMES } from "../../../src/systems/pf2e/degree";
import { parseHtml } from "../../../src/util/text";
import { at } from "../../../src/util/unknown";
import { cards, check, damage, type Expected, FOE, gameFor, HERO, lookAlikes, recorded, SWORD } from "./fixtures";
import { SAMPLES_DIR } from "../../samples";

beforeEach(() => void vi.stubGlobal("game", gameFor()));

function d20(message: MessageData): D20Reading {
  const reading = pf2e.read(message)?.d20s[0];
  if (!reading) throw new Error("No d20 was read.");
  return reading;
}

const die = (face: number): Change => ({ type: "die", face, keep: "new", reroll: true });

function edited(message: MessageData, change: Change): { patch: Patch; caveats?: Caveat[]; flavor: HTMLElement } {
  const reading = d20(message);
  const data = changeRoll(reading.data, change, "Hero <b>point</b>");
  const natural = naturalOf(data) ?? 0;
  const shift = change.type === "shift" ? change.by : 0;
  const { patch = {}, caveats } = pf2e.rewrite(message, {
    ...{ index: 0, reading, data, natural, shift },
    degree: reading.degree ? reading.degree(natural, data.total) + shift : null,
    rerolled: change.type === "die",
    bonuses: change.type === "bonus" ? [{ label: "Hero <b>point</b>", amount: change.amount }] : [],
  });
  return { patch, caveats, flavor: parseHtml(String(patch.flavor)) };
}

const rollOptions = (patch: Patch): unknown => parseRoll(at(patch, "rolls.0"))?.options;

describe("reading a card", () => {
  it.each([
    ["attack", "attack"],
    ["save", "save"],
    ["skill", "skill"],
    ["initiative", "initiative"],
    ["flat", "flat"],
    ["recovery", "flat"],
  ] as const)("takes %s for a roll of kind %s", (name, kind) => {
    expect(d20(cards[name]).kind).toBe(kind);
  });

  it("names both parties, and links an attack to its damage", () => {
    expect(d20(cards.save).against).toEqual([FOE, HERO]);
    expect(d20(cards.attack).action).toBe(SWORD);
    expect(pf2e.read(cards.damage)?.damage).toMatchObject([
      { total: 10, kind: "slashing", action: SWORD, against: [FOE] },
    ]);
  });

  it.each([
    ["{(1d6 + 4)[piercing]}", "{(2 * (1d6 + 4))[piercing]}", undefined],
    ["{1d8[slashing],1d6[persistent,fire]}", "{(2 * 1d8)[slashing],(2 * 1d6)[persistent,fire]}", undefined],
    ["{(1d6 + 4)[piercing]}", "{(2 * (1d6 + 4) + 1d8)[piercing]}", null],
    ["{1d6[piercing]}", "{(2 * 1d10 + 1d10)[piercing]}", null],
  ])("B1: takes %s for half of %s only if it is", (success, criticalSuccess, otherTotal) => {
    const card = damage([[5, "piercing"]]);
    const options = { damage: { damage: { formula: { success, criticalSuccess } } } };
    const rolls = card.rolls.map((roll) => JSON.stringify({ ...(JSON.parse(roll) as object), options }));
    expect(pf2e.read({ ...card, rolls })?.damage[0]?.otherTotal).toBe(otherTotal);
  });

  it("B1: goes by the weapon's traits where a roll does not keep its formulas", () => {
    const flags = { pf2e: { context: { options: ["item:trait:deadly-d10"] } } };
    expect(pf2e.read({ ...damage([[5, "piercing"]]), flags })?.damage[0]?.otherTotal).toBeNull();
  });

  it("counts splash as a second roll, and healing as none", () => {
    expect(pf2e.read(damage([[5, "fire"]], [[1, "fire"]]))?.damage.map(({ total }) => total)).toEqual([5, 1]);
    expect(pf2e.read(damage([[9, "healing"]]))?.damage).toEqual([]);
    expect(pf2e.read(damage([[9, "damage,healing,vitality"]]))?.damage[0]?.kind).toBe("vitality");
  });

  it.each([
    [[], true, true],
    [["dc"], false, true],
    [["result"], false, false],
  ] as const)("B5: with %j hidden, the DC is shown: %s, and the outcome: %s", (hidden, shown, outcomeShown) => {
    const card = check({ against: [15, "success", "Success"], hidden: [...hidden] });
    expect(d20(card)).toMatchObject({ shown, outcomeShown });
  });

  it("B5: a check whose breakdown players cannot open is veiled", () => {
    expect([d20(check({ hidden: ["breakdown"] })).veiled, d20(check()).veiled]).toEqual([true, false]);
  });

  it("B2: knows the system's reroll, and a check with no die", () => {
    expect(d20(cards.rerolled).rerolled).toBe(true);
    expect(d20(cards.assurance).fixed).toBe(true);
    expect(d20(cards.assurance).degree?.(1, 17)).toBe(2);
  });

  it("B3: reports an armed effect once, and only where a die was thrown", () => {
    const options = ["fortune", "fate-shards:armed:abc"];
    expect(d20(check({ faces: [1, 14], context: { options } })).armed).toEqual(["abc"]);
    expect(d20(check({ context: { options, isReroll: true } })).armed).toEqual([]);
    expect(d20(check({ faces: [], context: { options } })).armed).toEqual([]);
  });

  it.each([
    [[1, 14], true, ["dice", "plus"], false],
    [[1, 14], false, ["dice"], true],
    [[14], true, ["plus"], true],
    [[14], false, [], true],
  ])("B3: with the dice %j and the bonus enabled %s, a check pays for %j", (faces, enabled, armed, declined) => {
    const options = ["armed:dice", "armed:plus", "bonus:plus"].map((option) => `fate-shards:${option}`);
    const card = check({ faces, context: { options }, flags: { modifiers: [{ slug: "fate-shards", enabled }] } });
    expect(d20(card)).toMatchObject({ armed, declined });
  });

  it("B3: knows a check whose own fortune and misfortune cancelled", () => {
    const cancelled = (...options: string[]): unknown => d20(check({ context: { options } })).cancelled;
    expect([cancelled("fortune", "misfortune"), cancelled("fortune")]).toEqual([true, false]);
    expect(cancelled("fortune", "misfortune", "fate-shards:armed:abc")).toBe(false);
  });

  const by = (amount: number | string): object => ({ label: "Feat", amount });
  it.each([
    [10, 25, {}, 3],
    [10, 24, {}, 2],
    [10, 15, {}, 2],
    [10, 14, {}, 1],
    [10, 6, {}, 1],
    [10, 5, {}, 0],
    [20, 14, {}, 2],
    [1, 25, {}, 2],
    [1, 2, {}, 0],
    [10, 15, { success: by(1) }, 3],
    [10, 14, { success: by(1) }, 1],
    [10, 14, { all: by(1), failure: by(-1) }, 2],
    [10, 25, { all: by(1), criticalSuccess: by(-1) }, 2],
    [10, 5, { criticalFailure: by("success") }, 2],
  ])("against DC 15, a natural %i and a total of %i with %j is degree %i", (natural, total, dosAdjustments, degree) => {
    const card = check({ against: [15, "success", "Success"], context: { dosAdjustments } });
    expect(d20(card).degree?.(natural, total)).toBe(degree);
  });

  it("reads Starfinder's flags in Starfinder", () => {
    const card = check({ system: "sf2e", against: [15, "success", "Success"] });
    expect(pf2e.read(card)).toBeUndefined();
    vi.stubGlobal("game", gameFor("sf2e"));
    expect(edited(card, die(2)).patch["flags.sf2e.context.outcome"]).toBe("failure");
  });

  it.each([null, 7, "text", [], { context: 1 }, { context: { dc: "x", options: {}, notes: [null], origin: 3 } }])(
    "survives the flags %j",
    (flags) => {
      const card = { ...cards.skill, flavor: undefined, flags: { pf2e: flags } };
      if (pf2e.read(card)) expect(edited(card, die(3)).patch.content).toBe("10");
      expect(pf2e.read({ ...card, rolls: ["{"] })).toBeUndefined();
    },
  );
});

describe("rewriting a card", () => {
  it("B1: a reroll into a critical hit shows it, and keeps the damage buttons", () => {
    const { patch, flavor } = edited(cards.attack, die(19));
    expect(flavor.querySelector(".result")?.textContent).toBe("Result: Critical Hit by +11");
    expect(flavor.querySelector(".criticalSuccess")?.hasAttribute("data-visibility")).toBe(false);
    expect(flavor.querySelector(".result [data-visibility=gm]")?.textContent).toBe("by +11");
    expect(rollOptions(patch)).toMatchObject({ degreeOfSuccess: 3, isReroll: true, damaging: true, action: "strike" });
    expect(patch).toMatchObject({ content: "26", "flags.pf2e.context.outcome": "criticalSuccess" });
    expect(patch["flags.pf2e.context.contextualOptions.postRoll"]).toContain("check:total:natural:19");
  });

  it("S29: a shift reads as an adjustment, and a hidden result stays hidden", () => {
    const card = check({ against: [15, "success", "Success"], hidden: ["result"] });
    const { patch, flavor } = edited(card, { type: "shift", by: -1 });
    const hidden = [...flavor.querySelectorAll(".result span[data-visibility=gm]")];
    expect(hidden.map((span) => span.className)).toEqual(["unadjusted", "failure adjusted"]);
    expect(patch["flags.pf2e.context.unadjustedOutcome"]).toBe("success");
    expect(rollOptions(patch)).toMatchObject({ degreeOfSuccess: 1, isReroll: false });
  });

  it("H6: a bonus joins the modifiers as text, and replaces the fixed HTML of the system's reroll", () => {
    const { patch, flavor } = edited(cards.rerolled, { type: "bonus", amount: 2, effect: "bonusAfter" });
    expect(flavor.querySelector(".modifiers .tag")?.textContent).toBe("Hero <b>point</b> +2");
    expect(rollOptions(patch)).toMatchObject({ totalModifier: 9 });
    expect(patch).toMatchObject({ content: "17", "flags.pf2e.modifiers": [{ modifier: 2 }] });
  });

  it("B5: a veiled check keeps its die and its modifiers from players", () => {
    const card = check({ hidden: ["breakdown"] });
    const { patch, flavor } = edited(card, die(19));
    expect(rollOptions(patch)).toMatchObject({ showBreakdown: false });
    expect([patch.content, flavor.textContent]).toEqual(["26", "Check"]);
    const tag = (message: MessageData): unknown =>
      edited(message, { type: "bonus", amount: 2, effect: "bonusAfter" }).flavor.querySelector<HTMLElement>(".tag")
        ?.dataset.visibility;
    expect([tag(card), tag(check())]).toEqual(["gm", undefined]);
  });

  it("with no record of its other notes, drops those of the old outcome and says so", () => {
    const notes = [
      { text: "Prone.", outcome: ["success"] },
      { text: "Always.", outcome: [] },
    ];
    const card = check({ against: [15, "success", "Success"], notes });
    expect(edited(card, die(9)).caveats).toEqual([]);
    const { flavor, caveats } = edited(card, die(2));
    expect(flavor.querySelector(".notes")?.textContent).toBe("Always.");
    expect(caveats).toEqual(["notes"]);
  });

  it("shows the recorded notes of the new outcome, and no warning", () => {
    const fateShards = recorded(["Prone.", "success", "criticalSuccess"], ["You fall.", "criticalFailure"]);
    const trip = check({ faces: [5], against: [15, "failure", "Failure"], context: { fateShards } });
    const after = [1, 6, 12].map((face) => edited(trip, die(face)));
    expect(after.map(({ flavor }) => flavor.querySelector(".notes")?.textContent)).toEqual([
      "You fall.",
      undefined,
      "Prone.",
    ]);
    expect(after.flatMap(({ caveats }) => caveats)).toEqual([]);
  });

  it("B5: with results hidden, the warning about notes does not hang on the outcome", () => {
    const notes = [{ text: "Prone.", outcome: ["success"] }];
    const card = check({ against: [15, "success", "Success"], hidden: ["result"], notes });
    expect([1, 6, 12].map((face) => edited(card, die(face)).caveats)).toEqual([["notes"], ["notes"], ["notes"]]);
  });

  it("takes Repair's button off a card whose outcome has changed, and off no other", () => {
    const card = check({ against: [15, "success", "Success"], context: { options: ["action:repair"] } });
    card.flavor += '<div class="chat-card"><button data-action="repair-item">Restore 10</button></div>';
    const [same, failed] = [9, 2].map((face) => edited(card, die(face)));
    expect([same?.flavor.textContent.includes("Restore"), same?.caveats]).toEqual([true, []]);
    expect([failed?.flavor.querySelector(".chat-card"), failed?.caveats]).toEqual([null, ["crafting"]]);
  });

  it("gives a recovery check the note of its new outcome", () => {
    const { flavor, caveats } = edited(cards.recovery, die(12));
    expect(flavor.querySelector(".notes")?.textContent).toBe("Dying falls by 1.");
    expect(caveats).toEqual([]);
  });

  it("says how to take back the old healing of Treat Wounds, or that another macro's is out of date", () => {
    const treated = (more: object) => edited(check({ against: [15, "success", "Success"], ...more }), die(2)).caveats;
    expect(treated({ flags: { treatWoundsMacroFlag: { bonus: 0 } } })).toEqual(["healing"]);
    expect(treated({ context: { options: ["action:treat-wounds"] } })).toEqual(["announced"]);
  });
});

const resultParts = (flavor: HTMLElement): unknown[] =>
  [...flavor.querySelectorAll<HTMLElement>(".result > span:not([class*=pf2emm])")].map((span) => [
    span.className,
    span.textContent,
    span.dataset.visibility,
    span.dataset.tooltip,
  ]);

/** A check reads as the system rolled it, and an empty edit leaves its result line as the system wrote it. */
function checkReading(message: MessageData, { keptNatural, total, outcome, isReroll }: Expected, name: string): void {
  const reading = pf2e.read(message)?.d20s[0];
  expect(reading && naturalOf(reading.data), name).toBe(keptNatural ?? undefined);
  if (!reading) return;
  const degree = reading.degree?.(keptNatural, reading.data.total);
  expect([reading.data.total, OUTCOMES[degree ?? -1] ?? null, reading.rerolled], name).toEqual([
    total,
    outcome,
    isReroll,
  ]);
  const { flavor } = edited(message, { type: "shift", by: 0 });
  expect(resultParts(flavor), name).toEqual(resultParts(parseHtml(message.flavor ?? "")));
}

it.each(Object.entries(lookAlikes))("the look-alike %s reads as it was rolled", (name, { message, expected }) => {
  checkReading(message, expected, name);
});

it.skipIf(!existsSync(SAMPLES_DIR))("real cards read as their index says (skipped where they are absent)", () => {
  const load = (file: string): unknown => JSON.parse(readFileSync(`${SAMPLES_DIR}/${file}`, "utf8"));
  const index = load("index.json") as { file: string; system: string; expected: Expected | null }[];
  const samples = index.filter(({ system }) => system === "pf2e");
  expect(samples.length).toBeGreaterThan(0);
  for (const { file, expected } of samples) if (expected) checkReading(load(file) as MessageData, expected, file);
});
