import { afterEach, expect, it, vi } from "vitest";
import type { Twice } from "../../../src/rules/world";
import type { Host } from "../../../src/systems/adapter";
import { armChecks } from "../../../src/systems/pf2e/checks";
import { ARMED } from "../../../src/systems/pf2e/read";

afterEach(() => vi.unstubAllGlobals());

/** Rolls a check while these are armed: Roll Twice in one direction, and Bonus +4. */
async function roll(given: object, direction: Twice = 0, bonus = 0) {
  const held = new Set<string>();
  const claim: Host["claim"] = ({ twice }) => {
    const ids = [...(direction && direction !== twice ? ["twice"] : []), ...(bonus ? ["bonus"] : [])];
    for (const id of ids) held.add(id);
    const release = () => ids.forEach((id) => held.delete(id));
    return ids.length ? { ids, twice: Math.sign(twice + direction) as Twice, bonus, label: "", release } : undefined;
  };
  const Check = { roll: (..._args: unknown[]) => Promise.resolve({ dice: [{}] }) };
  vi.stubGlobal("game", { modules: new Map(), pf2e: { Check, Modifier: Object } });
  armChecks({ claim } as Host);
  const modifiers: object[] = [];
  const context = { actor: { uuid: "Actor.hero" }, options: new Set<string>(), ...given };
  await Check.roll(modifiers, context);
  return { context, modifiers, held: [...held] };
}

it("B3: Roll Twice goes into a plain check", async () => {
  const { context, held } = await roll({}, 1);
  expect([context, held]).toMatchObject([{ rollTwice: "keep-higher", options: new Set([`${ARMED}twice`]) }, ["twice"]]);
});

it("records the outcomes of the notes that apply to a check, which the system does not keep", async () => {
  const predicate = (needs: string) => ({ test: (options: string[]) => options.includes(needs) });
  const notes = [
    { outcome: ["success"], predicate: predicate("action:trip") },
    { outcome: ["criticalFailure"] },
    { outcome: ["failure"], predicate: predicate("action:climb") },
    { outcome: [] },
  ];
  const { context } = await roll({ notes, options: new Set(["action:trip"]) });
  expect(context).toHaveProperty("fateShardsNotes", [["success"], ["criticalFailure"]]);
});

it.each([1, -1] as const)(
  "B3: a check with fortune and misfortune takes a bonus, but no second die (%i)",
  async (way) => {
    const both = () => ({ rollTwice: "keep-higher", options: new Set(["misfortune"]) });
    expect(await roll(both(), way)).toMatchObject({ held: [], context: both() });
    expect(await roll(both(), way, 4)).toMatchObject({
      held: ["bonus"],
      modifiers: [{ modifier: 4 }],
      context: { rollTwice: "keep-higher", options: new Set(["misfortune", `${ARMED}bonus`]) },
    });
  },
);
