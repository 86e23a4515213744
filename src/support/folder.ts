import { didYouMean, InputError, LimitError, type Source } from "./errors.js";

/** Files by their paths, with `/` between the parts: on a disk, or in memory. */
export interface Folder {
  has(path: string): boolean;
  /** The names of the files in one of its folders; none if there is no such folder. */
  list(path: string): string[];
  read(path: string, maxMegabytes?: number): Source;
}

export const MAX_FILE_MEGABYTES = 64;

export function tooLarge(file: string, maxMegabytes: number): LimitError {
  return new LimitError(`${file}: the file is larger than the limit of ${maxMegabytes} MB`);
}

export function folderOfTexts(texts: Readonly<Record<string, string>>): Folder {
  const has = (path: string): boolean => Object.hasOwn(texts, path);
  return {
    has,
    list: (path) =>
      Object.keys(texts)
        .filter((each) => each.slice(0, each.lastIndexOf("/")) === path)
        .map((each) => each.slice(path.length + 1)),
    read(file, maxMegabytes = MAX_FILE_MEGABYTES) {
      if (!has(file) || typeof texts[file] !== "string")
        throw new InputError(`${file}: there is no such text${didYouMean(file, Object.keys(texts))}`);
      if (texts[file].length > maxMegabytes * 2 ** 20) throw tooLarge(file, maxMegabytes);
      return { file, text: texts[file].replace(/^\uFEFF/, "") };
    },
  };
}
