export {};

declare global {
  // Code that can run before `setup` checks for itself; the practice table starts in stages to hold it to that.
  interface AssumeHookRan {
    ready: never;
  }
}
