import type { Adapter } from "./adapter";
import { dnd5e } from "./dnd5e";
import { generic } from "./generic";
import { pf1 } from "./pf1";
import { pf2e } from "./pf2e";

const ADAPTERS = new Map<string, Adapter>(Object.entries({ pf2e, sf2e: pf2e, pf1, dnd5e }));

/** The adapter of a game system. */
export const adapterFor = (system: string): Adapter => ADAPTERS.get(system) ?? generic;

/** Adds another package's adapter. What it leaves out is done as for any d20 system, through the path settings. */
export function registerAdapter(system: string, adapter: Partial<Adapter>): void {
  ADAPTERS.set(system, {
    ...generic,
    ...adapter,
    install(host) {
      generic.install?.(host);
      adapter.install?.(host);
    },
  });
}
