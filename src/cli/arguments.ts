import { InvalidArgumentError } from "commander";

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError("It must be a number above 0.");
  return value;
}

export function amount(text: string): number {
  return /^0*\.?0+$/.test(text) ? 0 : positiveNumber(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** Gathers the values of an option that may be repeated. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function count(text: string): number {
  return positiveNumber(String(wholeNumber(text)));
}

export function shard(text: string): { index: number; count: number } {
  const [index, total] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [0, 0];
  if (index < 1 || index > total) throw new InvalidArgumentError("It must be K/N, with K from 1 to N.");
  return { index, count: total };
}

export function range(text: string): { from: number; to: number } {
  const [from, to = from] = /^\d+(-\d+)?$/.test(text) ? text.split("-").map(Number) : [1, 0];
  if (from > to) throw new InvalidArgumentError("It must be a number, or a rising range such as 3-7.");
  return { from, to };
}

/** Adds `name=a,b` to the earlier ones. What looks like a number, true or false is one. */
export function assignment(text: string, earlier: Record<string, unknown[]> = {}): Record<string, unknown[]> {
  const [, name, values] = text.match(/^([^=]+)=(.+)$/s) ?? [];
  if (!name) throw new InvalidArgumentError("It must be NAME=VALUE.");
  const read = (word: string): unknown =>
    /^-?(\d+\.?\d*|\.\d+)$/.test(word) ? Number(word) : /^(true|false)$/.test(word) ? word === "true" : word;
  return { ...earlier, [name]: values.split(",").map(read) };
}
