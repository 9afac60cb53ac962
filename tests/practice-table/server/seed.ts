import { type CastMember, EXTRA_HEROES, FOES, HEROES, idFor, OTHER_SCENE_ID, SCENE_ID } from "../shared/cast";
import { type Data, mergeObject } from "../shared/objects";
import { type DocumentName, GRID, type Source, withDefaults } from "../shared/schema";
import type { WorldData } from "../shared/store";
import type { Versions } from "./world";

/** The default export of a system's `seed.ts`: its part of an actor (`type`, `system`, `items`, `flags`). */
export type SeedActor = (member: CastMember, systemId: string) => Data;

/** `Assistant` lacks SETTINGS_MODIFY. Players come with a character and a token. */
export type ExtraUser = "Gamemaster 2" | "Assistant" | `Player ${5 | 6 | 7 | 8}`;

export interface SeedOptions {
  users?: ExtraUser[];
  /** Gives users and actors other ids than every other practice world has, as any two real worlds do. */
  otherIds?: boolean;
  /** Unowned actors, and plain d20 rolls by the players, for measuring at scale. */
  bulk?: { actors?: number; messages?: number };
}

function d20Message(index: number, member: CastMember): Data {
  const result = ((index * 7) % 20) + 1;
  const term = { options: {}, evaluated: true };
  const terms = [
    { class: "Die", ...term, number: 1, faces: 20, modifiers: [], results: [{ result, active: true }] },
    { class: "OperatorTerm", ...term, operator: "+" },
    { class: "NumericTerm", ...term, number: 5 },
  ];
  const { name, player } = member;
  return {
    author: idFor("user", player ?? "Gamemaster"),
    speaker: { scene: SCENE_ID, actor: idFor("actor", name), token: idFor("token", name), alias: name },
    content: String(result + 5),
    rolls: [JSON.stringify({ class: "Roll", ...term, dice: [], formula: "1d20 + 5", terms, total: result + 5 })],
  };
}

export function seedWorld(
  seedActor: SeedActor,
  versions: Versions,
  { users = [], bulk, otherIds }: SeedOptions,
): WorldData {
  const now = Date.now();
  const _stats = { ...versions, createdTime: now, modifiedTime: now, compendiumSource: null, duplicateSource: null };
  const make = (name: DocumentName, _id: string, data: Data) => withDefaults(name, { ...data, _id, _stats }) as Source;
  const user = (name: string, data: Data) => make("User", idFor("user", name), { name, ...data });
  const portrait = ({ icon, color }: CastMember) => `icons/portraits/${icon}-${color}.svg`;
  const token = (member: CastMember) => ({
    name: member.name,
    texture: { src: portrait(member) },
    ...(member.player ? { actorLink: true, disposition: 1, displayName: 30 } : { displayName: 20 }),
  });
  const actor = (member: CastMember, id = idFor("actor", member.name)) => {
    const ownership = member.player ? { [idFor("user", member.player)]: 3 } : {};
    const core = { name: member.name, img: portrait(member), prototypeToken: token(member), ownership };
    return make("Actor", id, mergeObject(core, seedActor(member, versions.systemId)));
  };
  const many = (count: number | undefined, from: CastMember[], build: (i: number, member: CastMember) => Source) =>
    Array.from({ length: count ?? 0 }, (_, i) => build(i, from[i % from.length] as CastMember));
  const serial = (i: number) => `bulk${String(i).padStart(12, "0")}`;

  const heroes = [...HEROES, ...EXTRA_HEROES.filter((member) => users.some((name) => name === member.player))];
  const cast = [...heroes, ...FOES];
  // The heroes stand in files of four, and the foes face the first.
  const placeOf = (member: CastMember) => {
    const [place, file] = member.player ? [heroes.indexOf(member), 3] : [FOES.indexOf(member), 4];
    return { x: (file - Math.floor(place / 4)) * GRID.size, y: (1 + (place % 4)) * GRID.size };
  };
  const tokens = cast.map((member) => ({
    ...token(member),
    ...placeOf(member),
    _id: idFor("token", member.name),
    actorId: idFor("actor", member.name),
  }));

  const world = {
    User: [
      user("Gamemaster", { role: 4, color: "#c9a227" }),
      ...(users.includes("Gamemaster 2") ? [user("Gamemaster 2", { role: 4 })] : []),
      ...(users.includes("Assistant") ? [user("Assistant", { role: 3, permissions: { SETTINGS_MODIFY: false } })] : []),
      ...heroes.map(({ player, name, color }) =>
        user(player ?? name, { character: idFor("actor", name), color: `#${color}` }),
      ),
    ],
    Actor: [
      ...cast.map((member) => actor(member)),
      ...many(bulk?.actors, FOES, (i, member) => actor({ ...member, name: `Extra ${String(i + 1)}` }, serial(i))),
    ],
    Scene: [
      make("Scene", SCENE_ID, { name: "The Crossroads", active: true, tokens }),
      make("Scene", OTHER_SCENE_ID, { name: "The Tavern" }),
    ],
    ChatMessage: many(bulk?.messages, HEROES, (i, member) =>
      make("ChatMessage", serial(i), { ...d20Message(i, member), timestamp: now - ((bulk?.messages ?? 0) - i) * 1000 }),
    ),
  };
  return otherIds ? withOtherIds(world) : world;
}

/** The same world, with the id of each user and actor written backwards. */
function withOtherIds(world: WorldData): WorldData {
  const ids = [...(world.User ?? []), ...(world.Actor ?? [])].map(({ _id }) => _id);
  const backwards = (id: string) => Array.from(id).reverse().join("");
  return JSON.parse(JSON.stringify(world).replace(new RegExp(ids.join("|"), "g"), backwards)) as WorldData;
}
