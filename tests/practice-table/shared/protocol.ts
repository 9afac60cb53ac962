/** What passes between the server and a client. */
import type { Data } from "./objects";
import type { DocumentName, Source } from "./schema";
import type { WorldData } from "./store";

export type Generation = 13 | 14;

/** The route prefix. An absolute URL in a module misses it, and so gets a 404. */
export const PREFIX = "/table/";

export const BUILDS: Record<Generation, number> = { 13: 351, 14: 366 };

export interface Write {
  action: "create" | "update" | "delete";
  documentName: DocumentName;
  parentUuid: string | null;
  /** Whole sources to create, changes to apply, or bare ids to delete. */
  data: Source[];
  options: Data;
}

export interface Manifest extends Data {
  id: string;
  title?: string;
  version?: string;
  socket?: boolean;
  scripts?: string[];
  esmodules?: string[];
  styles?: (string | { src: string; layer?: string | null })[];
  languages?: { lang: string; path: string }[];
  packs?: { name: string; label: string; path?: string; type: DocumentName; ownership?: Record<string, string> }[];
  compatibility?: { minimum?: string | number; maximum?: string | number };
  relationships?: { systems?: { id: string }[] };
}

export interface Welcome {
  userId: string;
  generation: Generation;
  system: Manifest;
  modules: Manifest[];
  /** Each pack's index, by `<module>.<pack>`. */
  indexes: Record<string, Source[]>;
  active: string[];
  /** The scene that each user is viewing. */
  views: Record<string, string>;
  world: WorldData;
}

/** When a page finds out that its connection has dropped. */
export type Notice = "at once" | "late" | "on sending";

export type ToServer =
  | { kind: "write"; id: number; write: Write }
  | { kind: "emit"; id: number; channel: string; payload: unknown; recipients?: string[] }
  | { kind: "query"; id: number; to: string; name: string; data: unknown; timeout?: number }
  | { kind: "answer"; query: number; result?: unknown; error?: string }
  | { kind: "view"; sceneId: string }
  | { kind: "barrier"; id: number };

export type ToClient =
  | { kind: "welcome"; welcome: Welcome }
  | { kind: "dropped"; notice: Notice }
  /** `lost` lists the requests that will never be answered. */
  | { kind: "reconnected"; lost: number[] }
  | { kind: "written"; write: Write; userId: string; id?: number }
  | { kind: "reply"; id: number; result?: unknown; error?: string }
  | { kind: "event"; channel: string; payload: unknown; senderId: string }
  | { kind: "query"; query: number; name: string; data: unknown; timeout?: number; senderId: string }
  | { kind: "view"; userId: string; sceneId: string }
  | { kind: "presence"; userId: string; active: boolean };
