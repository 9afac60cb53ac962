import * as v from "valibot";
import { flag, maybeStr, str } from "../../rules/model/fields";
import { type Election, ServingTab } from "../election/election";
import type { Freshness } from "../election/freshness";
import type { Asker } from "../queue/queue";
import type { TableStore } from "../storage/table-store";

const id = v.pipe(str, v.regex(/^[a-z0-9]{16}$/i));

/** What passes between the serving tab and the others. `tab` is always the serving tab, whether it sends or receives. */
export const Packet = v.variant("kind", [
  v.object({
    kind: v.literal("ask"),
    tab: str,
    id,
    /** Without one it only asks what became of the request. */
    command: v.optional(v.unknown()),
    again: flag,
  }),
  v.object({ kind: v.literal("answer"), tab: str, id, user: str, outcome: str }),
  /** The entry with this id has been applied. */
  v.object({ kind: v.literal("done"), tab: str, id }),
  /** The serving tab is still at work. */
  v.object({ kind: v.literal("alive"), tab: str }),
  /** The serving tab is leaving. */
  v.object({ kind: v.literal("bye"), tab: str }),
]);
export type Packet = v.InferOutput<typeof Packet>;
export type PacketOf<Kind extends Packet["kind"]> = Extract<Packet, { kind: Kind }>;

/** What any two tabs say to each other about their connections. */
export const Greeting = v.variant("kind", [
  /** A page has been loaded. */
  v.object({ kind: v.literal("here"), id }),
  /** A tab is back from a drop, and asks what has changed since the last change that it heard. */
  v.object({ kind: v.literal("back"), id, since: maybeStr }),
  /** The reply of a tab that has missed nothing. It has no `changes` if it cannot look back that far. */
  v.object({
    kind: v.literal("news"),
    id,
    changes: v.optional(v.array(str)),
    servingTab: ServingTab,
    gmsOnline: v.array(str),
  }),
]);
export type Greeting = v.InferOutput<typeof Greeting>;

/** What a tab knows and can do, for its dealings with the others. */
export interface Link {
  store: TableStore;
  election: Election;
  freshness: Freshness;
  /** This tab's user. */
  user(): Asker;
  newId(): string;
  /** Why nobody can serve, if nobody can. */
  vacancy(): "no-gm" | "gm-permission" | undefined;
  /** The ids of the GMs whom this tab takes to be connected. */
  gmsOnline(): string[];
  /** Sends to the other tabs, or to those of some users. Calls back when Foundry's server has passed it on. */
  emit(packet: Packet | Greeting, recipients?: string[], onSent?: () => void): void;
}
