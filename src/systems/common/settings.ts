/** Reads a setting that another package registers. Foundry throws for one that this version of the package lacks. */
export function settingOf(packageId: string, key: string): unknown {
  // The League's types list only the settings of core and of this module.
  const settings: { get(namespace: string, key: string): unknown } = game.settings;
  try {
    return settings.get(packageId, key);
  } catch {
    return undefined;
  }
}

/** One of the game system's own settings. */
export const systemSetting = (key: string): unknown => settingOf(game.system.id, key);

export const isActive = (moduleId: string): boolean => !!game.modules.get(moduleId)?.active;
