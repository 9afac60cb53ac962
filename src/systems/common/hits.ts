import type { Hit } from "../../rules/model/records";
import type { Host } from "../adapter";

let read: Host["hits"] = () => [];

/** Lets the adapters read the hits that the module keeps. Called once, during `setup`. */
export function readHitsFrom(host: Pick<Host, "hits">): void {
  read = (actor) => host.hits(actor);
}

/** The hits that an actor keeps, oldest first. */
export const keptHits = (actor: Actor.Implementation): Hit[] => read(actor);
