export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listOf(items: readonly string[], most: number = 6): string {
  return items.length <= most
    ? items.join(", ")
    : `${items.slice(0, most - 1).join(", ")} and ${items.length - most + 1} more`;
}
