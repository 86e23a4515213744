/** Many lists of integers in one array: list `i` is `items[start[i]]` up to `items[start[i + 1]]`. */
export interface Lists {
  readonly start: Int32Array;
  readonly items: Int32Array;
}

export function pack(lists: readonly (readonly number[])[]): Lists {
  const start = new Int32Array(lists.length + 1);
  for (let i = 0; i < lists.length; i++) start[i + 1] = start[i] + lists[i].length;
  const items = new Int32Array(start[lists.length]);
  let at = 0;
  for (const list of lists) for (const item of list) items[at++] = item;
  return { start, items };
}

/** For each value below `count`, the lists that hold it. */
export function invert(lists: Lists, count: number): Lists {
  const start = new Int32Array(count + 1);
  for (const item of lists.items) start[item + 1]++;
  for (let i = 0; i < count; i++) start[i + 1] += start[i];
  const next = start.slice();
  const items = new Int32Array(lists.items.length);
  for (let list = 0; list + 1 < lists.start.length; list++) {
    for (let i = lists.start[list]; i < lists.start[list + 1]; i++) items[next[lists.items[i]]++] = list;
  }
  return { start, items };
}

export function listAt({ start, items }: Lists, i: number): Int32Array {
  return items.subarray(start[i], start[i + 1]);
}
