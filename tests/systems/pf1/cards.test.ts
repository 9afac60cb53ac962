// @vitest-environment happy-dom
import { existsSync, readFileSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { MessageData } from "../../../src/systems/adapter";
import { naturalOf } from "../../../src/systems/d20/roll-data";
import { pf1 } from "../../../src/systems/pf1";
import { parseHtml } from "../../../src/util/text";
import { at } from "../../../src/util/unknown";
import { action, cards, check, d20, lookAlikes, swing, TARGET } from "./fixtures";
import { editOf, reroll, rewritten } from "./support";
import { SAMPLES_DIR } from "../../samples";

const first = (message: MessageData) => pf1.read(message)!.d20s[0]!;
const totals = (message: MessageData) => pf1.read(message)!.d20s.map(({ data }) => data.total);

/** Works out a formula of one number or reference, and throws on any other, as Foundry does on dice. */
function worked(formula: string, data: object) {
  const total = formula.startsWith("@") ? at(data, formula.slice(1)) : Number(formula.replace(/\[.*\]/, ""));
  if (Number.isNaN(total)) throw new Error(`${formula} cannot be worked out.`);
  return { total };
}

function world(messages: Record<string, object>, settings: object = {}) {
  const values: Record<string, unknown> = { critConfirm: true, obscureSaveDCs: true, ...settings };
  vi.stubGlobal("foundry", { utils: { randomID: () => "fresh00000000001" } });
  vi.stubGlobal("Roll", { create: (formula: string, data: object) => ({ evaluateSync: () => worked(formula, data) }) });
  vi.stubGlobal("game", {
    system: { id: "pf1" },
    users: [{ id: "author" }, { id: "friend" }, { id: "other" }],
    messages: { get: (id: string) => messages[id], find: (is: () => boolean) => Object.values(messages).find(is) },
    settings: { get: (_scope: string, key: string) => values[key] },
    i18n: { localize: (key: string) => key },
  });
}
beforeEach(() => world({}));
afterEach(() => vi.unstubAllGlobals());

describe("read", () => {
  test.each([
    ["save", "save"],
    ["skill", "skill"],
    ["ability", "check"],
    ["initiative", "initiative"],
  ] as const)("the %s card has the kind %s", (name, kind) =>
    expect(first(cards[name])).toMatchObject({ kind, fixed: false }),
  );

  test("B2: Take 20 throws no die", () => expect(first(cards.take20).fixed).toBe(true));

  test("a full attack has each attack and confirmation, and each attack's damage", () => {
    expect(pf1.read(cards.fullAttack)).toMatchObject({
      d20s: [
        { label: "Attack #1", kind: "attack", against: [TARGET], data: { total: 25 } },
        { label: "Attack #1: Critical Confirmation", range: [1, 2], data: { total: 17 } },
        { label: "Attack #2", data: { total: 10 } },
      ],
      damage: [
        { total: 7, attack: 0, kind: "slashing" },
        { total: 7, attack: 2 },
      ],
    });
  });

  test("a confirmation is moot once its attack no longer threatens", () => {
    const { moot } = pf1.read(cards.fullAttack)!.d20s[1]!;
    expect([18, 19].map((face) => moot!([editOf(cards.fullAttack, 0, reroll(face))]))).toEqual([true, false]);
  });

  test("a Defense DC in place of a confirmation is no d20", () => {
    const fixed = { ...d20(1, 0), formula: "18", terms: [{ class: "NumericTerm", number: 18 }], total: 18 };
    expect(totals(action([{ ...swing(1, 20), critConfirm: fixed }]))).toEqual([26]);
  });

  test("S18: a save shares its action with the damage that asked for it", () => {
    const [damage] = pf1.read(cards.spell)!.damage;
    expect(damage).toMatchObject({ total: 10, kind: "fire", attack: undefined, action: first(cards.save).action });
  });

  test("healing is not damage", () => expect(pf1.read(cards.healing)).toEqual({ d20s: [], damage: [] }));

  test("a natural 1 or 20 settles a save but not a skill check", () => {
    const skill = first(check(d20(9, 4, { dc: 15 }), { subject: { skill: "ste" }, dc: 15 }));
    const outcomes = ({ degree }: typeof skill) => [degree!(1, 30), degree!(20, 10), degree!(11, 15), degree!(10, 14)];
    expect(outcomes(first(cards.save))).toEqual([1, 2, 2, 1]);
    expect(outcomes(skill)).toEqual([2, 1, 2, 1]);
  });

  test.each([true, false])("B5: with DCs obscured %s, a save shows its outcome either way", (obscureSaveDCs) => {
    world({ [cards.spell._id]: { _source: cards.spell } }, { obscureSaveDCs });
    const against = ["Actor.actor00000000001"];
    expect(first(cards.save)).toMatchObject({ shown: !obscureSaveDCs, outcomeShown: true, against });
    expect(first(cards.skill)).toMatchObject({ shown: false, outcomeShown: false });
  });

  test.each([
    [true, [], { veiled: true, dieShownTo: ["author"] }],
    [true, ["friend"], { veiled: true, dieShownTo: ["author", "friend"] }],
    [false, [], { veiled: false }],
  ])(
    "B5: with inline rolls obscured %s and the observers %j, attacks and checks read as %j",
    (obscureInlineRolls, observers, expected) => {
      const posted = {
        speakerActor: { testUserPermission: ({ id }, level) => level === "OBSERVER" && observers.includes(id) },
      };
      world({ [cards.attack._id]: posted, [cards.skill._id]: posted }, { obscureInlineRolls });
      for (const card of [cards.attack, cards.skill])
        expect(first({ ...card, author: "author" })).toMatchObject(expected);
    },
  );

  test("a version of the system without that setting still has its attacks read", () => {
    const get = () => {
      throw new Error("This is not a registered game setting");
    };
    vi.stubGlobal("game", { system: { id: "pf1" }, messages: new Map(), settings: { get } });
    expect(first(cards.attack).veiled).toBe(false);
  });

  test.each([null, 7, "x", { rolls: 1 }, { rolls: { attacks: [null, 3, { attack: "{", damage: [null] }] } }])(
    "damaged system data %j has no d20",
    (system) => expect(pf1.read({ ...cards.attack, system })?.d20s ?? []).toEqual([]),
  );
});

describe("rewrite", () => {
  test("B1: a save's numbers, outcome and breakdown follow", () => {
    const bonus = { type: "bonus", amount: 2, effect: "bonusAfter" } as const;
    const { after, html, text } = rewritten(cards.save, 0, reroll(10), bonus);
    expect(totals(after)).toEqual([16]);
    expect([".natural", ".bonus", ".total", ".difficulty-class label"].map(text)).toEqual([
      "10",
      "+6",
      "16",
      "PF1.Success",
    ]);
    expect(html.querySelector(".dice-total")).toMatchObject({
      className: "roll-total dice-total has-details success",
      dataset: { natural: "10", bonus: "6", total: "16", dc: "15" },
    });
    expect([".discarded", ".die:not(.discarded)"].map(text)).toEqual(["9", "10"]);
    expect(text(".tooltip-part:last-child")).toMatch(/^Hero point\s+\+2$/);
  });

  test("a failure that stands is still called one", () =>
    expect(rewritten(cards.save, 0, reroll(2)).text(".difficulty-class label")).toBe("PF1.Failure"));

  test("S34: a shift turns a failed save into a success", () =>
    expect(rewritten(cards.save, 0, { type: "shift", by: 1 }).text(".success .total")).toBe("13"));

  test("initiative keeps its tiebreaker", () =>
    expect([".bonus", ".total"].map(rewritten(cards.initiative, 0, reroll(17)).text)).toEqual(["+3", "20.03"]));

  test("one d20 of a full attack changes, and the rest stay", () => {
    const { after, text, caveats } = rewritten(cards.fullAttack, 1, reroll(20));
    expect(totals(after)).toEqual([25, 26, 10]);
    expect(text("td.critical .natural-20:not(.critical-threat)")).toBe("26");
    expect(caveats).toEqual([]);
  });

  test("a new threat is shown, and the damage buttons stay", () => {
    const { html, text, caveats } = rewritten(cards.attack, 0, reroll(19));
    expect(text(".critical-threat")).toBe("25");
    expect(JSON.parse(unescape(html.querySelector<HTMLElement>(".critical-threat")!.dataset.roll!)).total).toBe(25);
    expect(html.querySelectorAll('[data-action="applyDamage"]')).toHaveLength(2);
    expect(caveats).toEqual(["threat"]);
  });

  test("a lost threat loses its critical damage buttons, and keeps the numbering of d20s", () => {
    const { after, html, caveats } = rewritten(cards.fullAttack, 0, reroll(5));
    expect(html.querySelector('.critical-threat, [data-type="critical"]')).toBeNull();
    expect(html.querySelectorAll('[data-type="normal"]')).toHaveLength(4);
    expect([totals(after), caveats]).toEqual([[11, 17, 10], ["threatLost"]]);
  });

  test("a misfire that comes or goes is pointed out", () => {
    const gun = action([{ attack: d20(2, 4, { misfire: 2 }), damage: [] }]);
    expect([1, 3].map((face) => rewritten(gun, 0, reroll(face)).caveats)).toEqual([[], ["misfire"]]);
  });

  test.each(["attack", "save"] as const)("an unfamiliar %s card is left to a follow-up", (name) => {
    const message = { ...cards[name], content: "<div>Another module's card</div>" };
    expect(pf1.rewrite(message, editOf(message, 0, reroll(3)))).toEqual({});
  });
});

describe("follow", () => {
  const audience = { author: "player", speaker: { scene: "s", token: "t" }, whisper: ["gm"], blind: true };
  const live = (source: MessageData, more: object = {}) => ({
    ...source,
    ...audience,
    ...more,
    id: source._id,
    toObject: () => ({ ...source, ...audience }),
  });
  const writes = (message: ReturnType<typeof live>, from: number, to: number) =>
    pf1.follow!(message as never, editOf(message, 0, reroll(from)), editOf(message, 0, reroll(to)), () => 12);

  test("B5: a new threat is confirmed before the same audience, and a lost one takes the confirmation away", () => {
    const armed = d20(8, 10, { fateShards: { ids: ["a"], bonus: 4 } });
    const message = live(action([{ attack: armed, damage: [] }]), {
      actionSource: { critConfirmBonus: "1" },
      speakerActor: { system: { attributes: { attack: { critConfirm: 2 } } } },
    });
    world({});
    const [write] = writes(message, 8, 20);
    expect(write).toMatchObject({ type: "child", doc: "", remove: false, data: { ...audience, content: "21" } });
    const { data } = write as unknown as { data: MessageData };
    expect(first(data)).toMatchObject({ kind: "attack", against: [TARGET], data: { formula: "1d20 + 9" } });
    expect(rewritten(data, 0, reroll(1)).after.content).toBe("10");

    world({ posted: { rolls: [JSON.parse(data.rolls[0]!)], toObject: () => data } });
    expect(writes(message, 20, 3)).toEqual([{ ...write, remove: true }]);
  });

  test("B5: a veiled attack is confirmed by an inline roll, which the system obscures, and which stays one", () => {
    world({}, { obscureInlineRolls: true });
    const [{ data }] = writes(live(cards.attack), 8, 20) as unknown as [{ data: MessageData }];
    expect(first(data).veiled).toBe(true);
    for (const [{ content }, total] of [
      [data, 18],
      [rewritten(data, 0, reroll(3)).after, 9],
    ] as const) {
      const html = parseHtml(content);
      expect(html.textContent).toBe(String(total));
      expect(JSON.parse(unescape(html.querySelector<HTMLElement>("a.inline-roll")!.dataset.roll!)).total).toBe(total);
    }
  });

  test.each([
    ["4[Critical Focus]", "22"],
    ["@abilities.int.mod", "21"],
    ["1d4", "18"],
    ["", "18"],
  ])("a confirmation with the bonus %j totals %s", (critConfirmBonus, content) => {
    const getRollData = () => ({ abilities: { int: { mod: 3 } } });
    world({});
    const message = live(cards.attack, { actionSource: { critConfirmBonus, getRollData } });
    expect(writes(message, 8, 20)).toMatchObject([{ data: { content } }]);
  });

  test.each([
    ["a manoeuvre", cards.attack, { isCombatManeuver: true }, true],
    ["a multiplier of 1", cards.attack, { ability: { critMult: 1 } }, true],
    ["a table without confirmations", cards.attack, {}, false],
    ["a threat that has its confirmation", cards.fullAttack, {}, true],
  ])("no confirmation is rolled for %s", (_, card, actionSource, critConfirm) => {
    const message = live(card, { actionSource });
    world({ [card._id]: message }, { critConfirm });
    expect(writes(message, 8, 20)).toEqual([]);
  });

  test("a save's total follows on the card that asked for it, unless a later save is there", () => {
    const flags = { pf1: { targetDefense: { Scene: { s: { Token: { t: { save: { ref: 13 } } } } } } } };
    world({ [cards.spell._id]: { uuid: "ChatMessage.x", flags } });
    const path = "flags.pf1.targetDefense.Scene.s.Token.t.save.ref";
    expect(writes(live(cards.save), 9, 15)).toEqual([
      { type: "patch", doc: "ChatMessage.x", from: { [path]: 13 }, to: { [path]: 19 } },
    ]);
    expect(writes(live(cards.save), 2, 15)).toEqual([]);
  });
});

/** A card's HTML without what the module writes in its own way. */
const squeezed = (html: HTMLElement) => html.innerHTML.replace(/ data-(roll|tooltip-text)="[^"]*"|\s|PF1\./g, "");

/** Redrawing a d20 as it is changes nothing, and a reroll changes its total. */
function checkRedrawn(message: MessageData, name: string) {
  pf1.read(message)?.d20s.forEach(({ data }, index) => {
    expect(squeezed(rewritten(message, index).html), name).toBe(squeezed(parseHtml(message.content)));
    const { after } = rewritten(message, index, reroll(14));
    expect(totals(after)[index]).toBeCloseTo(data.total - naturalOf(data)! + 14);
  });
}

test.each(Object.entries(lookAlikes))(
  "the look-alike %s reads as it should, and is redrawn as it was",
  (name, card) => {
    expect(totals(card.message)).toEqual(card.totals);
    checkRedrawn(card.message, name);
  },
);

const load = (file: string) => JSON.parse(readFileSync(`${SAMPLES_DIR}/${file}`, "utf8"));
const found = existsSync(SAMPLES_DIR);
if (!found) console.warn(`${SAMPLES_DIR} is absent, so the tests on real pf1 cards are skipped.`);

test.skipIf(!found)("real cards read as indexed, and redrawing a d20 as it is changes nothing", () => {
  const entries = load("index.json").filter((entry: { file: string }) => /^pf1\/(?!actor)/.test(entry.file));
  expect(entries.length).toBeGreaterThan(0);
  for (const { file, systemVersion, expected } of entries) {
    const message: MessageData = load(file);
    const d20s = pf1.read(message)?.d20s ?? [];
    expect(d20s, file).toHaveLength(parseInt(systemVersion) < 11 ? 0 : expected.d20Count);
    if (d20s[0]) expect([naturalOf(d20s[0].data), d20s[0].data.total]).toEqual([expected.keptNatural, expected.total]);
    checkRedrawn(message, file);
  }
});
