import type { SeedActor } from "../../server/seed";

const seedActor: SeedActor = ({ player, hp, ac, level, con }) => {
  const scores = { str: 16, dex: 14, con, int: 10, wis: 12, cha: 8 };
  const weapon = { type: "attack", damage: { dice: "1d8", bonus: 3, type: "slashing" } };
  const spell = { type: "save", save: { ability: "dex", dc: 13 }, damage: { dice: "3d6", bonus: 0, type: "fire" } };
  return {
    type: player ? "character" : "npc",
    system: {
      abilities: Object.fromEntries(Object.entries(scores).map(([id, value]) => [id, { value }])),
      attributes: {
        // Temporary hit points are null, not 0, once their field has been cleared.
        hp: { value: hp, max: hp, temp: null, tempmax: 0 },
        ac: { flat: ac },
        death: { success: 0, failure: 0 },
        exhaustion: 0,
        movement: { units: "ft", walk: 30 },
        inspiration: false,
      },
      details: player ? {} : { cr: level },
      traits: { dr: { value: [] } },
    },
    items: [
      { _id: "itemWeaponxxxxxx", name: "Longsword", type: "weapon", img: "icons/svg/sword.svg", activity: weapon },
      { _id: "itemSpellxxxxxxx", name: "Gout of Flame", type: "spell", img: "icons/svg/aura.svg", activity: spell },
    ]
      .map(({ activity, ...item }): object => ({ ...item, system: { activities: { dnd5eactivity000: activity } } }))
      .concat(player ? { _id: "itemClassxxxxxxx", name: "Fighter", type: "class", system: { levels: level } } : [])
      .map((item) => ({ flags: {}, effects: [], ...item })),
  };
};

export default seedActor;
