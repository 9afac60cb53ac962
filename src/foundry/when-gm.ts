/** Loads and starts something that only a GM's tab needs: now, or when this user is made a GM. */
export function whenGm(start: () => Promise<unknown>): void {
  let isStarted = false;
  const startIfGm = (): void => {
    if (isStarted || !game.user.isGM) return;
    isStarted = true;
    start().catch(console.error);
  };
  startIfGm();
  Hooks.on("updateUser", startIfGm);
}
