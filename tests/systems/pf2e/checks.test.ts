import { afterEach, expect, it, vi } from "vitest";
import type { Twice } from "../../../src/rules/model/world";
import type { Services } from "../../../src/systems/adapter";
import { armChecks } from "../../../src/systems/pf2e/checks";
import { ARMED, ARMED_BONUS } from "../../../src/systems/pf2e/read";
import { Predicate, type Statement } from "../../practice-table/systems/pf2e/predicate";

afterEach(() => vi.unstubAllGlobals());

/** Rolls a check while these are armed: Roll Twice in one direction, and Bonus +4. */
async function roll(given: object, direction: Twice = 0, bonus = 0) {
  const held = new Set<string>();
  const takeArmed: Services["takeArmed"] = ({ twice }) => {
    const ids = [...(direction && direction !== twice ? ["twice"] : []), ...(bonus ? ["bonus"] : [])];
    for (const id of ids) held.add(id);
    const release = () => ids.forEach((id) => held.delete(id));
    const bonusIds = ids.filter((id) => id === "bonus");
    return ids.length
      ? { ids, bonusIds, twice: Math.sign(twice + direction) as Twice, bonus, label: "", release }
      : undefined;
  };
  const Check = { roll: (..._args: unknown[]) => Promise.resolve({ dice: [{}] }) };
  vi.stubGlobal("game", { modules: new Map(), pf2e: { Check, Modifier: Object, Predicate } });
  armChecks({ takeArmed } as Services);
  const modifiers: object[] = [];
  const context = { actor: { uuid: "Actor.hero" }, options: new Set<string>(), ...given };
  await Check.roll(modifiers, context);
  return { context, modifiers, held: [...held] };
}

it("B3: Roll Twice goes into a plain check", async () => {
  const { context, held } = await roll({}, 1);
  expect([context, held]).toMatchObject([{ rollTwice: "keep-higher", options: new Set([`${ARMED}twice`]) }, ["twice"]]);
});

it("B3: a bonus alone gives a check with the fortune trait no second die", async () => {
  const { context } = await roll({ options: new Set(["fortune"]) }, 0, 4);
  expect(context).not.toHaveProperty("rollTwice");
});

it("records the notes and adjustments that a check could have, which the system does not keep", async () => {
  const when = (...statements: Statement[]) => new Predicate(statements);
  const notes = [
    { text: "Trip", outcome: ["success"], predicate: when("action:trip") },
    { text: "Botch", outcome: ["criticalFailure"] },
    { text: "Climb", outcome: ["failure"], predicate: when("action:climb") },
  ];
  const adjustments = { success: { label: "Keen", amount: 1 } };
  const statements: Statement[] = ["check:total:natural:19", { gte: ["self:level", 5] }];
  const dosAdjustments = [{ adjustments, predicate: when(...statements) }];
  const { context } = await roll({ notes, dosAdjustments, options: new Set(["action:trip", "self:level:7"]) });
  expect(context).toMatchObject({
    fateShards: {
      notes: [{ note: { text: "Trip" } }, { note: { text: "Botch" } }],
      adjustments: [{ adjustments, when: { statements, options: ["self:level:7"] } }],
    },
  });
});

it.each([1, -1] as const)(
  "B3: a check with fortune and misfortune takes a bonus, but no second die (%i)",
  async (way) => {
    const both = () => ({ rollTwice: "keep-higher", options: new Set(["misfortune"]) });
    expect(await roll(both(), way)).toMatchObject({ held: [], context: both() });
    expect(await roll(both(), way, 4)).toMatchObject({
      held: ["bonus"],
      modifiers: [{ modifier: 4 }],
      context: { rollTwice: "keep-higher", options: new Set(["misfortune", `${ARMED}bonus`, `${ARMED_BONUS}bonus`]) },
    });
  },
);
