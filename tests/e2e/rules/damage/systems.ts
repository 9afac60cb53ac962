export const SYSTEMS = ["generic", "pf2e", "pf1", "dnd5e"] as const;
export type System = (typeof SYSTEMS)[number];
