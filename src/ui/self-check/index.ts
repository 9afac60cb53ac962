import { standByForSelfCheck } from "../../foundry/self-check/bystander";
import { addSettingsMenu } from "../controls/settings-menu";

/** The GM runs the self-check from the settings. */
export function addSelfCheck(): void {
  const words = { name: "selfCheck.title", label: "selfCheck.title", hint: "selfCheck.hint" };
  addSettingsMenu("selfCheck", words, "fa-solid fa-stethoscope", async () => {
    const { showSelfCheck } = await import("./self-check-window");
    await showSelfCheck();
  });
  standByForSelfCheck();
}
