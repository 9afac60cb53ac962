import type { SeedActor } from "../../server/seed";

const seedActor: SeedActor = ({ player, hp, ac, level, con }) => ({
  type: player ? "character" : "npc",
  system: {
    attributes: { hp: { value: hp, max: hp, temp: 0 }, ac: { value: ac } },
    details: { level },
    abilities: { con: { value: con, mod: Math.floor((con - 10) / 2) } },
  },
});

export default seedActor;
