// What this process has taken as input. No output may replace it, or be open to anyone who cannot read it.

import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const OWNER = 0o700;
const OWNER_AND_GROUP = 0o770;
const EVERYONE = 0o777;
const GROUP_READS = 0o040;
const OTHERS_READ = 0o004;

const inputs = new Set<string>();
const outputs = new Set<string>();
/** For each input that not everyone can read, the group that can, if any. */
const audiences = new Set<number | undefined>();

function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const folder = dirname(resolve(path));
  return folder === path ? path : join(realPathOf(folder), basename(path));
}

/** The same for every name of a file, also of one that is still to be made. */
function fileIdOf(path: string): string {
  if (!existsSync(path)) return realPathOf(path);
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

export function isSameFile(first: string, second: string): boolean {
  return fileIdOf(first) === fileIdOf(second);
}

export function noteRead(file: string): void {
  if (existsSync(file)) inputs.add(resolve(file));
  notePrivacy(file);
}

/** For a file that outputs are made from, but that may itself be written again. */
export function notePrivacy(file: string): void {
  const stats = isPrivate(file) ? statSync(file) : undefined;
  if (stats?.isFile()) audiences.add(stats.mode & GROUP_READS ? stats.gid : undefined);
}

/** Reading back what this process has written, or is to bring up to date, does not make it an input. */
export function noteOwn(file: string): void {
  outputs.add(realPathOf(file));
}

export function isInput(file: string): boolean {
  if (!existsSync(file) || !statSync(file).isFile() || outputs.has(realPathOf(file))) return false;
  return [...inputs].some((input) => isSameFile(input, file));
}

export function isPrivate(file: string): boolean {
  return existsSync(file) && !(statSync(file).mode & OTHERS_READ);
}

/** The permissions that an output may have, if it belongs to this group. By default, to the inputs' own. */
export function permissionsFor(group: number | undefined = [...audiences][0]): number {
  if (audiences.size === 0) return EVERYONE;
  return audiences.size === 1 && group !== undefined && audiences.has(group) ? OWNER_AND_GROUP : OWNER;
}
