import type { SeedActor } from "../../server/seed";

const item = (id: string, name: string, type: string, system: object) => ({
  _id: id.padEnd(16, "x"),
  name,
  type,
  system,
});
const action = (id: string, name: string, type: string, data: object) =>
  item(id, name, type, { actions: [{ _id: `${id}Action`.padEnd(16, "x"), ...data }] });

/** As in pf1, the maximum of hit points, the level and the mythic tier come from class items and are not stored. */
const seedActor: SeedActor = ({ player, hp, ac, level, con }) => ({
  type: player ? "character" : "npc",
  system: {
    attributes: {
      hp: { offset: 0, temp: 0, nonlethal: 0 },
      naturalAC: ac - 10,
      speed: { land: { base: 30, total: 30 } },
    },
    abilities: { con: { value: con } },
    details: {},
  },
  items: [
    item("class", player ? "Fighter" : "Magical Beast", "class", { subType: player ? "base" : "racial", level, hp }),
    action("weapon", "Longsword", "attack", {
      attacks: [5, 0],
      ability: { critRange: 19, critMult: 2 },
      damage: { formula: "1d8 + 3[Strength]", type: "slashing" },
    }),
    action("sap", "Sap", "attack", {
      attacks: [5],
      ability: { critRange: 20, critMult: 2 },
      damage: { formula: "1d6 + 3[Strength]", type: "bludgeoning" },
      nonlethal: true,
    }),
    action("spell", "Burning Hands", "spell", {
      damage: { formula: "3d4", type: "fire" },
      save: { type: "ref", dc: 15 },
    }),
  ],
});

export default seedActor;
