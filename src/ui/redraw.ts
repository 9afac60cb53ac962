import { onSetup } from "../foundry/hold-setup";
import { loadPart } from "../foundry/parts";
import { settingChanged } from "../foundry/settings";
import { followChanges, refreshAll } from "./controls/slots";
import { loadTemplates } from "./controls/templates";

/** Loads the templates, and from `setup` on keeps every slot up to date. Called during `init`. */
export function redrawOnChanges(): void {
  const loaded = loadPart(loadTemplates());
  onSetup(() => {
    void loaded.then(refreshAll);
    followChanges();
    settingChanged.on((key) => ["table", "server", "handPosition", "handWelcomed"].includes(key) || refreshAll());
  });
}
