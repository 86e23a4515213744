import { stringify } from "csv-stringify/sync";

type Cell = string | number | boolean | null | undefined;

/** A spreadsheet would run text that starts like a formula, even after spaces, which the library's own guard lets through. */
const asText = (cell: string): string => (/^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell);

export function csvLine(cells: readonly Cell[]): string {
  return stringify([[...cells]], { cast: { string: asText, boolean: String }, quoted_match: /\r/ });
}
