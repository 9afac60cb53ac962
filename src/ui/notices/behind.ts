import { freshness } from "../../foundry/election/serving-tab";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";

/** Tells a user whose page may have missed changes, and offers the reload that mends it. */
export function watchForFallingBehind(): void {
  freshness.fellBehind.on(() => {
    mount("behind", document.body, {
      draw: () => render("notices/behind", {}),
      actions: { reload: () => location.reload() },
    });
  });
}
