import { changed } from "../../foundry/changed";
import { loadPart } from "../../foundry/parts";
import { myDraw } from "./follow-deals";

/** Brings out the large pouch when it is this user's turn to draw. Its code is loaded only then. */
export function addDrawPanel(): void {
  changed.on(() => {
    if (myDraw()) void loadPart(import("./draw-panel")).then((panel) => panel?.showDraw());
  });
}
