import * as v from "valibot";
import { num, str } from "../../rules/fields";
import { TAB } from "../documents";
import { setSetting, setting, settingChanged } from "../settings";
import { signal } from "../../util/signal";

/** A claim to be the one tab that writes. Each claim has a higher epoch than those its tab has seen. */
export const Server = v.object({ tab: str, user: str, epoch: num });
export type Server = v.InferOutput<typeof Server>;

let known: Server | undefined;

/** Another tab, or this one, has taken over. */
export const serverChanged = signal();

function stored(): Server {
  const value = setting("server");
  return v.is(Server, value) ? value : { tab: "", user: "", epoch: 0 };
}

export const server = (): Server => (known ??= stored());

export const isServing = (): boolean => server().tab === TAB;

/** Notes who serves: from the setting, or from a write that shows this client to have missed a takeover. */
export function follow(next: Server): void {
  known = next;
  serverChanged.fire();
}

const canServe = (user?: User.Implementation): boolean => !!user?.active && user.isGM && user.can("SETTINGS_MODIFY");

/** Why nobody can serve, if nobody can. */
export function vacancy(): "no-gm" | "gm-permission" | undefined {
  if (game.users.some(canServe)) return undefined;
  return game.users.some((user) => user.active && user.isGM) ? "gm-permission" : "no-gm";
}

/** Takes over, if this tab may. When two claim at once the later one stands, and both are safe meanwhile. */
export async function claim(): Promise<void> {
  if (!canServe(game.user)) return;
  await setSetting("server", { tab: TAB, user: game.user.id, epoch: server().epoch + 1 }).catch(console.error);
}

function fillVacancy(): void {
  if (!canServe(game.users.get(server().user))) void claim();
}

export function watchServer(): void {
  settingChanged.on((key) => {
    // A slow claim stands like any other, but must not make the writes of the tab that it deposes look newer.
    if (key === "server") follow({ ...stored(), epoch: Math.max(stored().epoch, server().epoch) });
  });
  Hooks.once("ready", () => {
    // A GM's newest tab serves: the one named before may be this very tab, reloaded.
    if (server().user === game.user.id) void claim();
    else fillVacancy();
    Hooks.on("userConnected", fillVacancy);
    Hooks.on("updateUser", fillVacancy);
  });
}
