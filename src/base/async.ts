/** Enough to keep an app busy. More work under way at once only keeps the garbage collector busy. */
const lanes = 256;

/** `map` for work that has to ask the app. No further work is begun once some has failed. */
export async function mapAsync<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  if (items.length <= lanes) return Promise.all(items.map((item, index) => work(item, index)));
  const results = new Array<Result>(items.length);
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let index = next++; index < items.length; index = next++)
      results[index] = await work(items[index] as Item, index);
  };
  await Promise.all(Array.from({ length: lanes }, lane)).finally(() => (next = items.length));
  return results;
}

/** `filter` for a test that has to ask the app. */
export async function filterAsync<Item>(
  items: readonly Item[],
  test: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const passed = await mapAsync(items, test);
  return items.filter((_, index) => passed[index]);
}
