const QUANTIFIED = [":existential-preconditions", ":universal-preconditions"];
const ADL = [
  ":strips",
  ":typing",
  ":negative-preconditions",
  ":disjunctive-preconditions",
  ":equality",
  ":conditional-effects",
  ":quantified-preconditions",
  ...QUANTIFIED,
];

const IMPLIED: ReadonlyMap<string, readonly string[]> = new Map([
  [":adl", ADL],
  [":quantified-preconditions", QUANTIFIED],
  [":disjunctive-preconditions", [":negative-preconditions"]],
  [":fluents", [":action-costs"]],
  [":numeric-fluents", [":action-costs"]],
]);

export const SUPPORTED: readonly string[] = [...ADL, ":adl", ":derived-predicates", ":action-costs"];

export function covers(declared: readonly string[], requirement: string): boolean {
  return declared.some((each) => each === requirement || IMPLIED.get(each)?.includes(requirement));
}
