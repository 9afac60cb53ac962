import { loadPart } from "../../foundry/parts";
import { addSettingsMenu } from "../controls/settings-menu";

/** The GM runs the self-check from the settings. */
export function addSelfCheck(): void {
  const words = { name: "selfCheck.title", label: "selfCheck.title", hint: "selfCheck.hint" };
  addSettingsMenu("selfCheck", words, "fa-solid fa-stethoscope", async () => {
    await (await loadPart(import("./self-check-window")))?.showSelfCheck();
  });
}
