import { api } from "../../api";
import type { Result } from "../../api-types";
import { chance } from "../../foundry/chance";
import { injuryTable } from "../../foundry/packs";
import { snapshot } from "../../foundry/read/snapshot";
import { eventsOf } from "../../rules/hero/hero";
import type { Creature } from "../../rules/model/world";
import type { Actions } from "../controls/controls";

export interface InjuryView {
  id: string;
  /** The uuid of the character who bears it. */
  actor: string;
  text?: string;
  cure?: string;
}

export const injuriesOf = (creature: Creature): InjuryView[] =>
  eventsOf(creature).flatMap((event) => (event.type === "injury" ? { ...event, actor: creature.home.id } : []));

/** The injury table for each kind of damage. */
const TABLES: [RegExp, string][] = [
  [/fire/, "Fire0000"],
  [/cold/, "Cold0000"],
  [/acid/, "Acid0000"],
  [/electric|lightning|sonic|thunder/, "Shock000"],
  [/slash|pierc|bludgeon|physical|bleed|untyped|^$/, "Physical"],
];

/** Draws an injury by the kind of damage. A table has three for each multiple of the character's hit points dealt. */
async function drawInjury(uuid: string, id?: string): Promise<Result> {
  const creature = snapshot().world.creature(uuid);
  const events = creature ? eventsOf(creature) : [];
  const injury = events.filter((event) => event.type === "injury").find((event) => event.id === id);
  const table = await injuryTable(TABLES.find(([words]) => words.test(injury?.kind ?? ""))?.[1] ?? "Other000");
  const severity = Math.min(2, Math.floor((injury?.amount ?? 0) / (creature?.vitals.max ?? 1)) || 0);
  const total = 3 * severity + chance.die(3);
  const result = table?.results.find(({ range }) => Number(range[0]) === total);
  return api.setInjury({ uuid }, { id, text: result?.name, cure: result?.description });
}

/** What the GM can do in the form of an injury, on a sheet or in chat. */
export const injuryActions: Actions = {
  addInjury: ({ data: { actor = "" } }) => api.setInjury({ uuid: actor }, {}),
  writeInjury: ({ data: { actor = "", id }, fields: { text, cure } }) =>
    api.setInjury({ uuid: actor }, { id, text, cure }),
  drawInjury: ({ data: { actor = "", id } }) => drawInjury(actor, id),
  removeInjury: ({ data: { actor = "", id } }) => api.setInjury({ uuid: actor }, { id, remove: true }),
};
