import { TAB } from "../documents";
import { setSetting, setting, settingChanged } from "../settings";
import { Election } from "./election";
import { Freshness } from "./freshness";
import { onChangeHeard } from "./heard-changes";

const canServe = (user?: User.Implementation): boolean => !!user?.active && user.isGM && user.can("SETTINGS_MODIFY");

/** Whether this tab has heard of every change. */
export const freshness = new Freshness();

/** Which tab serves, as this one sees it. */
export const election = new Election({
  tab: TAB,
  userId: () => game.user.id,
  canServe: (id) => canServe(game.users.get(id)),
  read: () => setting("server"),
  write: (takeover) => setSetting("server", takeover),
  freshness,
});

/** Why nobody can serve, if nobody can. */
export function vacancy(): "no-gm" | "gm-permission" | undefined {
  if (game.users.some(canServe)) return undefined;
  return game.users.some((user) => user.active && user.isGM) ? "gm-permission" : "no-gm";
}

export function watchElection(): void {
  onChangeHeard((change) => freshness.hear(change));
  settingChanged.on((key) => {
    if (key === "server") election.receiveTakeover();
  });
  Hooks.once("ready", () => {
    election.start();
    Hooks.on("userConnected", () => election.fillVacancy());
    Hooks.on("updateUser", () => election.fillVacancy());
  });
}
