/** Runs a system's code on data that it may not understand. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}
