import * as v from "valibot";
import { Command } from "../../rules/commands";
import { explain, flag, maybeStr, str } from "../../rules/model/fields";

const id = v.pipe(str, v.regex(/^[a-z0-9]{16}$/i));

/** What tabs send each other on the module's socket. `tab` is always the serving tab, whether it sends or receives. */
export const Packet = v.variant("kind", [
  v.object({
    kind: v.literal("ask"),
    tab: str,
    id,
    /** Without one it only asks what became of the request. */
    command: v.optional(v.unknown()),
    /** The fingerprint of what the asker holds of the command's subjects. */
    seen: maybeStr,
    again: flag,
  }),
  v.object({
    kind: v.literal("answer"),
    tab: str,
    id,
    user: str,
    outcome: str,
    /** The asker's fingerprint was not the serving tab's. */
    differed: flag,
  }),
  /** The entry with this id has been applied. */
  v.object({ kind: v.literal("done"), tab: str, id }),
  /** The serving tab is still at work. */
  v.object({ kind: v.literal("alive"), tab: str }),
  /** The serving tab is leaving. */
  v.object({ kind: v.literal("bye"), tab: str }),
]);
export type Packet = v.InferOutput<typeof Packet>;
export type PacketOf<Kind extends Packet["kind"]> = Extract<Packet, { kind: Kind }>;

/** A command, or what is wrong with it. */
export function parseCommand(command: unknown): Command | `invalid:${string}` {
  const result = v.safeParse(Command, command, { abortEarly: true });
  return result.success ? result.output : `invalid:${explain(result.issues)}`;
}
