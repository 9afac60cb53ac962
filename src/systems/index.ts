import type { Adapter } from "./adapter";
import { dnd5e } from "./dnd5e";
import { generic } from "./generic";
import { pf1 } from "./pf1";
import { pf2e } from "./pf2e";

const ADAPTERS = new Map<string, Adapter>(Object.entries({ pf2e, sf2e: pf2e, pf1, dnd5e }));

/** The major versions that each of those adapters was written for. */
const KNOWN_VERSIONS = new Map(Object.entries({ pf2e: [7, 8], sf2e: [1], pf1: [11], dnd5e: [5, 6] }));

/** The adapter of a game system. For a version that it was not written for, it is marked `unknownVersion`. */
export function adapterFor(system: string, version?: string | null): Adapter {
  const adapter = ADAPTERS.get(system) ?? generic;
  const isKnown = !version || (KNOWN_VERSIONS.get(system)?.includes(parseInt(version)) ?? true);
  return isKnown ? adapter : { ...adapter, unknownVersion: true };
}

/** Adds another package's adapter. What it leaves out is done as for any d20 system, through the path settings. */
export function registerAdapter(system: string, adapter: Partial<Adapter>): void {
  KNOWN_VERSIONS.delete(system);
  ADAPTERS.set(system, {
    ...generic,
    ...adapter,
    install(services) {
      generic.install?.(services);
      adapter.install?.(services);
    },
  });
}
