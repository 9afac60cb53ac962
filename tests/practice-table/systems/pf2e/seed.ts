import type { SeedActor } from "../../server/seed";

/** As in the system, a character's maximum HP and attribute modifiers are not stored, but worked out from `build`. */
const seed: SeedActor = ({ player, level, hp, con, ac }) => {
  const conMod = Math.floor((con - 10) / 2);
  const [name, dice, damageType] = player ? ["Longsword", "1d8", "slashing"] : ["Claws", "1d6", "piercing"];
  const weapon = { _id: "weaponxxxxxxxxxx", name, type: player ? "weapon" : "melee", system: { dice, damageType } };
  const spell = {
    _id: "spellxxxxxxxxxxx",
    name: "Breathe Fire",
    type: "spell",
    system: { dice: "2d6", damageType: "fire" },
  };
  return {
    type: player ? "character" : "npc",
    items: [weapon, spell],
    system: {
      attributes: { hp: { value: hp, temp: 0, ...(!player && { max: hp }) }, ac: { value: ac } },
      details: { level: { value: level }, alliance: player ? "party" : "opposition" },
      movement: { speeds: { land: { value: 25 } } },
      traits: { value: [] },
      abilities: player ? null : { con: { mod: conMod } },
      ...(player && { build: { hp, con: conMod }, resources: { heroPoints: { value: 1, max: 3 } } }),
    },
  };
};

export default seed;
