/** Where a message keeps what it is. Version 5 uses `flags.dnd5e`; version 6 gives it a type and `system` data. */
import { type ChatMessage, type Data, game, getProperty } from "../../client/index";

export const isSix = (): boolean => parseInt(game.system.version ?? "") >= 6;

export interface Target {
  name: string;
  actor: string;
  token: string;
  ac: number | null;
}

export interface RollDetails {
  type: "attack" | "damage" | "save" | "death" | "skill";
  ability?: string;
  skill?: string;
  onSave?: string;
}

/** The data that says what kind of roll a message holds. */
export function rollData({ type, ability, skill, onSave }: RollDetails): Data {
  if (!isSix()) {
    return { flags: { dnd5e: { messageType: "roll", roll: { type, ability, skillId: skill, damageOnSave: onSave } } } };
  }
  if (type === "skill") return { type: "check", system: { type: "ability", ability, skill, tool: null } };
  if (type === "attack" || type === "damage") return { type, system: { onSave } };
  const kind = type === "death" ? type : "ability";
  return { type: "save", system: { type: kind, ability, outcome: null, resisted: false, deltas: { actor: [] } } };
}

/** The data that ties a message to an item's activity and its targets. */
export function activityData(activity: Data, item: Data, targets: Target[]): Data {
  if (isSix()) return { system: { activity, item, targets } };
  const byActor = targets.map(({ name, actor, ac }) => ({ name, uuid: actor, ac }));
  return { flags: { dnd5e: { activity, item, targets: byActor } } };
}

/** The data that ties a roll to the card from which it was made. */
export const originData = (id?: string): Data =>
  isSix() ? { system: { origin: id } } : { flags: { dnd5e: { originatingMessage: id } } };

export interface Description {
  /** For a death save it is `death` in either version. */
  rollType?: string;
  origin?: string;
  item?: string;
  resisted: boolean;
  targets: Omit<Target, "token">[];
}

/** Reads all that back. */
export function describe({ _source: source }: Pick<ChatMessage, "_source">): Description {
  const text = (path: string) => getProperty(source, path) as string | undefined;
  if (isSix()) {
    const type = text("system.type") === "death" ? "death" : text("type");
    return {
      rollType: ["attack", "damage", "save", "death", "check"].find((known) => known === type),
      origin: text("system.origin"),
      item: text("system.item.uuid"),
      resisted: getProperty(source, "system.resisted") === true,
      targets: (getProperty(source, "system.targets") ?? []) as Target[],
    };
  }
  const targets = (getProperty(source, "flags.dnd5e.targets") ?? []) as (Target & { uuid: string })[];
  return {
    rollType: text("flags.dnd5e.roll.type"),
    origin: text("flags.dnd5e.originatingMessage"),
    item: text("flags.dnd5e.item.uuid"),
    resisted: getProperty(source, "flags.dnd5e.roll.forceSuccess") === true,
    targets: targets.map(({ name, uuid, ac }) => ({ name, actor: uuid, ac })),
  };
}
