/** Why a file's format version cannot be read, if it cannot. */
export function versionFault(what: string, found: unknown, known: number, oldest: number = known): string | undefined {
  if (Number.isInteger(found) && (found as number) >= oldest && (found as number) <= known) return undefined;
  if (typeof found !== "number" || found < known)
    return `this ${what} is damaged: its format version is ${JSON.stringify(found)}, and should be the number ${known}`;
  return `this ${what} has format version ${found}, and this release reads up to ${known}; use a newer midca-ts`;
}
