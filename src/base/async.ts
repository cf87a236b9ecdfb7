/** Enough to keep an app busy. More work under way at once only keeps the garbage collector busy. */
const batch = 256;

/** `map` for work that has to ask the app. */
export async function mapAsync<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let first = 0; first < items.length; first += batch) {
    results.push(
      ...(await Promise.all(items.slice(first, first + batch).map((item, index) => work(item, first + index)))),
    );
  }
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
