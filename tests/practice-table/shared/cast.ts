/** The users, actors and tokens that every system's world starts with. */

/** A valid document id made from a name, so that it is the same in every world. */
export const idFor = (kind: "user" | "actor" | "token" | "scene", name: string): string =>
  `${kind}${name.replace(/[^A-Za-z0-9]/g, "")}`.padEnd(16, "x").slice(0, 16);

export interface CastMember {
  name: string;
  /** The user who plays this character; `null` for a foe. */
  player: string | null;
  level: number;
  hp: number;
  /** The Constitution score. */
  con: number;
  ac: number;
  /** A Font Awesome icon and a colour, for the portrait. */
  icon: string;
  color: string;
}

const hero = (seat: number, name: string, hp: number, con: number, icon: string, color: string): CastMember => ({
  ...{ name, player: `Player ${String(seat)}`, level: 1, hp, con, ac: 16, icon, color },
});
const foe = (name: string, icon: string): CastMember => ({
  ...{ name, player: null, level: 1, hp: 30, con: 12, ac: 15, icon, color: "8c2f2f" },
});

export const HEROES = [
  hero(1, "Maren", 20, 14, "shield-halved", "2f6690"),
  hero(2, "Tobrin", 16, 12, "hat-wizard", "6a4c93"),
  hero(3, "Isolde", 18, 12, "leaf", "3a7d44"),
  hero(4, "Quill", 14, 10, "feather", "a8651a"),
];
export const EXTRA_HEROES = [
  hero(5, "Oswin", 18, 14, "hammer", "5c6b73"),
  hero(6, "Lirael", 14, 10, "moon", "3d5a98"),
  hero(7, "Bramble", 16, 12, "paw", "7a5c3e"),
  hero(8, "Sefa", 16, 12, "sun", "a3456b"),
];
export const FOES = [foe("Foe 1", "dragon"), foe("Foe 2", "spider")];

/** The active scene, which holds every token, and an empty one. */
export const SCENE_ID = idFor("scene", "Crossroads");
export const OTHER_SCENE_ID = idFor("scene", "Tavern");

/** The uuids of a cast member's token and of that token's actor, which is synthetic for a foe. */
export function uuidsOf(name: string): { token: string; actor: string } {
  const token = `Scene.${SCENE_ID}.Token.${idFor("token", name)}`;
  const actor = `Actor.${idFor("actor", name)}`;
  return { token, actor: FOES.some((member) => member.name === name) ? `${token}.${actor}` : actor };
}
