/** A feat takes the stage for a moment. A ceremony has no controls, and every click goes through it. */
import type { Snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import type { Entry } from "../../rules/model/entry";
import { isUndone } from "../../rules/model/history";
import { MODULE_ID } from "../../util/module-id";
import { mount, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { play } from "../stage/sounds";
import { stage } from "../stage/stage";
import { featView } from "../words/feat-view";
import type { Feat } from "../words/feats";
import { lineView } from "../words/ledger-line";
import { t } from "../words/text";

/** The stylesheet's animations end with it. */
const CEREMONY_MS = 4500;
const SLOT = "ceremony";

/** The ceremony that has the stage. */
let showing: HTMLElement | undefined;

function draw(context: Snapshot, entry: Entry, feat: Feat): string {
  if (isUndone(context.history, entry.id)) return "";
  const view = featView(context, entry, feat);
  const caption = t(`feat.${feat.kind}`);
  return render("banners/ceremony", {
    ...view,
    caption: caption === view.title ? undefined : caption,
    story: entry.type === "use" ? lineView(context, entry).text : undefined,
    art: `modules/${MODULE_ID}/assets/ceremony/${feat.kind}.svg`,
  });
}

function clearStage(): void {
  showing?.remove();
  showing = undefined;
  unmount(SLOT);
}

/** Resolves when its time is up, to whether it still had the stage. */
async function hold(entry: Entry, feat: Feat): Promise<boolean> {
  clearStage();
  const host = Object.assign(document.createElement("div"), { className: "fate-shards-ceremonies" });
  showing = host;
  stage.prepend(host);
  play(feat.kind === "miracle" ? "miraculous" : feat.kind);
  if (setting("showBanners")) mount(SLOT, host, { draw: (context) => draw(context, entry, feat) });
  await new Promise((resolve) => setTimeout(resolve, CEREMONY_MS));
  if (showing !== host) return false;
  clearStage();
  return true;
}

/** Shows an entry's feats one after another, until a later entry's take the stage. */
export async function holdCeremonies(entry: Entry, feats: Feat[]): Promise<void> {
  for (const feat of feats) if (!(await hold(entry, feat))) return;
}
