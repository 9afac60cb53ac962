/** Something that parts of the module can listen for, on this client. */
interface Signal<T extends unknown[]> {
  on(listener: (...args: T) => void): void;
  fire(...args: T): void;
}

/** A listener that fails is logged, and does not stop the others or whoever fired. */
export function signal<T extends unknown[] = []>(): Signal<T> {
  const listeners: ((...args: T) => void)[] = [];
  return {
    on: (listener) => void listeners.push(listener),
    fire(...args) {
      for (const listener of listeners) {
        try {
          listener(...args);
        } catch (error) {
          console.error(error);
        }
      }
    },
  };
}
