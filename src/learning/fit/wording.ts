// The sentences for misfits between a model and its world. Each side is given by the name of its file.
import { plural } from "../../support/prose.js";

export function onlyIn(owner: string, other: string, kind: string, name: string): string {
  return `${owner} has the ${kind} ${name}, which ${other} lacks`;
}

export function countsDiffer(
  { model, world }: { readonly model: string; readonly world: string },
  name: string,
  noun: "parameter" | "argument",
  inModel: number,
  inWorld: number,
): string {
  return `${name} has ${plural(inModel, noun)} in ${model} but ${inWorld} in ${world}`;
}
