/** The documents that the self-check makes are known by their ids, so that any GM's tab can remove them. */
import { rawFlag } from "../documents";

const ID_PREFIX = "fsScratch";
const ID_LENGTH = 16;

export const scratchId = (ending = foundry.utils.randomID()): string => (ID_PREFIX + ending).slice(0, ID_LENGTH);

export const isScratch = (id: string | null | undefined): boolean => !!id?.startsWith(ID_PREFIX);

/** The id of the scratch character. It is the first document to be made and the last to be removed. */
export const SCRATCH_HERO = scratchId("Hero000");

/** The flag on that character that holds the id of the user who made it. */
export const RUNNER_FLAG = "selfCheckBy";

/** The user who is running a self-check, or whose self-check was cut short. */
function runner(): User.Stored | undefined {
  const hero = game.actors.get(SCRATCH_HERO);
  return hero && game.users.get(String(rawFlag(hero, RUNNER_FLAG)));
}

/** Another GM, who may be running a self-check at this moment. */
export function otherRunner(): User.Stored | undefined {
  const user = runner();
  return user?.active && !user.isSelf ? user : undefined;
}

interface Removable {
  id: string | null;
  delete(): Promise<unknown>;
}

/** Every scratch document in the world, each before those that it refers to. Another module may have posted about them. */
export function scratchDocuments(): Removable[] {
  const made: Removable[] = [...game.combats, ...game.scenes, ...game.actors].filter(({ id }) => isScratch(id));
  return [
    ...game.messages.filter(({ speaker }) => isScratch(speaker.actor)),
    ...made.filter(({ id }) => id !== SCRATCH_HERO),
    ...made.filter(({ id }) => id === SCRATCH_HERO),
  ];
}

/** Deletes them all. One that cannot be deleted does not keep the others. */
export async function removeScratchDocuments(): Promise<void> {
  for (const document of scratchDocuments()) await document.delete().catch(console.warn);
}

/** Removes what a self-check left behind when its tab was closed. */
export function tidyAfterSelfChecks(): void {
  const tidy = (): void => {
    if (game.user.isGM && !otherRunner()) removeScratchDocuments().catch(console.warn);
  };
  Hooks.once("ready", tidy);
  Hooks.on("userConnected", (user, connected) => {
    if (!connected && user === runner() && game.user.isActiveGM) tidy();
  });
}
