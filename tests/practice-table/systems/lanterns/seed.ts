import type { SeedActor } from "../../server/seed";

const seedActor: SeedActor = ({ player, hp, ac, level }) => ({
  type: player ? "adventurer" : "monster",
  system: { grit: { now: hp, most: hp }, guard: ac, rank: level },
});

export default seedActor;
