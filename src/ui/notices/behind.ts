import { freshness } from "../../foundry/election/serving-tab";
import { partMissing } from "../../foundry/parts";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";
import { notify, t } from "../words/text";

/** Tells a user whose page may have missed changes, and offers the reload that mends it. */
export function watchForFallingBehind(): void {
  freshness.fellBehind.on(() => {
    mount("behind", document.body, {
      draw: () => render("notices/behind", {}),
      actions: { reload: () => location.reload() },
    });
  });
}

/** A notification, since the module's own templates may be among what is missing. */
export function watchForMissingParts(): void {
  let isTold = false;
  const tell = (): void => notify("error", t("behind.outdated"), true);
  partMissing.on(() => {
    if (isTold) return;
    isTold = true;
    // The types take it that `ready` is over.
    if (game.ready as boolean) tell();
    else Hooks.once("ready", tell);
  });
}
