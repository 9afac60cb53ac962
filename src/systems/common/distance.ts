/** The games count five feet as a metre and a half. */
const FEET_IN_A_METRE = 5 / 1.5;

/** A scene's units are free text, such as "ft", "feet" or "m". */
function feetIn(unit: string): number | undefined {
  if (/^(ft|feet|foot)\b/i.test(unit.trim())) return 1;
  return /^m(\b|et)/i.test(unit.trim()) ? FEET_IN_A_METRE : undefined;
}

/** A speed in other units. Undefined for no speed at all, and for units that are neither feet nor metres. */
export function speedIn(units: string, speed: number | undefined, ownUnits = "ft"): number | undefined {
  const [from, to] = [feetIn(ownUnits), feetIn(units)];
  return speed && from && to ? Math.round((speed * from * 100) / to) / 100 : undefined;
}
