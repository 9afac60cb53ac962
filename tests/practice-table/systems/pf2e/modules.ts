/** Other modules that tables run with this system. `?modules=pf2e-toolbelt,pf2e-hud` turns them on. */
import { game, params } from "../../client/index";
import { installHud } from "./hud";
import { installTargetHelper } from "./target-helper";
import { installWorkbench } from "./workbench";

const MODULES = [
  { id: "pf2e-toolbelt", title: "PF2e Toolbelt (imitation)", version: "3.54.1", install: installTargetHelper },
  { id: "xdy-pf2e-workbench", title: "PF2e Workbench (imitation)", version: "7.5.4", install: installWorkbench },
  { id: "pf2e-hud", title: "PF2e HUD (imitation)", version: "2.51.0", install: installHud },
];

export function installModules(): void {
  const wanted = params.get("modules")?.split(",") ?? [];
  for (const { install, ...manifest } of MODULES.filter(({ id }) => wanted.includes(id))) {
    game.modules.set(manifest.id, { ...manifest, active: true });
    install();
  }
}
