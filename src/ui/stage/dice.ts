import { committed } from "../../foundry/storage/store";
import { sees, seesDie } from "../../rules/sides";
import { dieRoll } from "../../systems/d20/roll-data";
import { at } from "../../util/unknown";
import { refresh } from "../controls/slots";

/** The part of Dice So Nice's API that is used. Not every version has both. */
interface Dice3d {
  waitFor3DAnimationByMessageID?(id: string): Promise<unknown>;
  showForRoll?(
    roll: Roll<Record<string, unknown>>,
    user: User.Implementation | undefined,
    synchronize: boolean,
  ): Promise<unknown>;
}

const dice3d = (): Dice3d | undefined => (game as { dice3d?: Dice3d }).dice3d;

/** Dice that never land must not keep a tray away for good. */
const PATIENCE_MS = 6000;

const rolling = new Set<string>();

/** Whether Dice So Nice is still throwing a message's dice, so that a tray would give the result away. */
export const isRolling = (id: string): boolean => rolling.has(id);

const LOOK_AGAIN_MS = 250;

/** Calls back once a message's dice have landed, so that nothing tells a result before they show it. */
export function onceLanded(id: string | undefined, tell: () => void): void {
  if (isRolling(id ?? "")) setTimeout(onceLanded, LOOK_AGAIN_MS, id, tell);
  else tell();
}

function holdUntilLanded(id: string): void {
  const release = (): void => {
    if (rolling.delete(id)) refresh([id]);
  };
  rolling.add(id);
  setTimeout(release, PATIENCE_MS);
  Promise.resolve(dice3d()?.waitFor3DAnimationByMessageID?.(id)).then(release, release);
}

/** Shows one die on this client. Nothing waits for it. */
function show(faces: number, result: number, user: string): void {
  // The types of a stored roll ask for fields that core fills in by itself.
  const roll = Roll.fromData(dieRoll(faces, result) as never);
  Promise.resolve(dice3d()?.showForRoll?.(roll, game.users.get(user), false)).catch(console.warn);
}

/** Dice So Nice shows each die that a use throws, and no other, to those who may see the roll's dice. */
export function watchDice(): void {
  Hooks.on("createChatMessage", (message) => {
    // Dice So Nice marks the messages that it animates, in a hook that may run after this one. Its promise would never
    // settle for any other message.
    queueMicrotask(() => at(message, "_dice3danimating") && holdUntilLanded(message.id ?? ""));
  });
  committed.on((entry) => {
    if (entry?.type !== "use" || !dice3d() || !sees(game.user.id, entry)) return;
    if (!seesDie(game.user.id, entry) && !game.user.isGM) return;
    for (const { change } of entry.writes.filter((write) => write.type === "roll")) {
      if (change.type === "die") show(20, change.face, entry.user);
      else if (change.type === "bonus" && change.faces) show(change.faces, change.amount, entry.user);
    }
  });
}
