import type { Hit } from "../../rules/model/records";
import type { Services } from "../adapter";

let read: Services["hits"] = () => [];

/** Lets the adapters read the hits that the module keeps. Called once, during `setup`. */
export function readHitsFrom(services: Pick<Services, "hits">): void {
  read = (actor) => services.hits(actor);
}

/** The hits that an actor keeps, oldest first. */
export const keptHits = (actor: Actor.Implementation): Hit[] => read(actor);
