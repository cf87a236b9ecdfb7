/** `Gio._promisify` would change the prototypes that the whole shell shares. */
export function awaited<T>(start: (ready: Ready) => void, finish: (result: unknown) => T): Promise<T> {
  return new Promise((resolve, reject) =>
    start((_, result) => {
      try {
        resolve(finish(result));
      } catch (error) {
        reject(error);
      }
    }),
  );
}
