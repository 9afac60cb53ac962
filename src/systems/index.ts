import type { SystemAdapter } from "../api-types";
import type { Adapter } from "./adapter";
import { generic } from "./generic";
import { wholeAdapter } from "./registered";

const loadPf2e = async (): Promise<Adapter> => (await import("./pf2e")).pf2e;

/** The module's own adapters, each with the major versions of its game system that it was written for. */
const BUILT_IN = new Map(
  Object.entries({
    pf2e: { versions: [7, 8], load: loadPf2e },
    sf2e: { versions: [1], load: loadPf2e },
    pf1: { versions: [11], load: async () => (await import("./pf1")).pf1 },
    dnd5e: { versions: [5, 6], load: async () => (await import("./dnd5e")).dnd5e },
  }),
);

const loaded = new Map<string, Adapter>();
const registered = new Map<string, Adapter>();

/** The adapter of a game system, once `loadAdapter` has answered. */
export const adapterFor = (system: string): Adapter => registered.get(system) ?? loaded.get(system) ?? generic;

/** Fetches the adapter of one game system. For a version that it was not written for, it is marked `unknownVersion`. */
export async function loadAdapter(system: string, version?: string | null): Promise<Adapter> {
  const builtIn = BUILT_IN.get(system);
  if (builtIn) {
    const unknownVersion = !!version && !builtIn.versions.includes(parseInt(version));
    loaded.set(system, { ...(await builtIn.load()), unknownVersion });
  }
  return adapterFor(system);
}

/** Adds another package's adapter, in place of any that the system has. */
export function registerAdapter(system: string, adapter: Partial<SystemAdapter>): void {
  registered.set(system, wholeAdapter(system, adapter));
}
