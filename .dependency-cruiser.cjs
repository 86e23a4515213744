// A folder of src/ imports only from itself and from the rows before its own.
const rows = [
  ["generated"],
  ["support"],
  ["pddl"],
  ["logic"],
  ["trace"],
  ["planning", "learning", "worlds", "arbitration"],
  ["confidence", "method-repair", "open-world"],
  ["cognition"],
  ["metacognition"],
  ["agent"],
  ["node", "browser"],
  ["experiments", "viewer", "dialogue"],
  ["playground"],
  ["cli"],
];

module.exports = {
  forbidden: [
    ...rows.flatMap((row, i) =>
      row.map((folder) => ({
        name: `layer-${folder}`,
        severity: "error",
        from: { path: `^src/${folder}/` },
        to: { path: "^src/", pathNot: `^src/(${[folder, ...rows.slice(0, i).flat()].join("|")})[/.]` },
      })),
    ),
    {
      name: "core-without-node",
      severity: "error",
      from: { path: "^src/(viewer/page/|playground/(page|worker)/|browser\\.ts)" },
      to: { path: "^src/node/", reachable: true },
    },
    {
      name: "node-in-its-folder",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(node|experiments|viewer|dialogue|playground|cli)/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "meta-actions-as-a-user's",
      comment: "A built-in meta action reaches its agent through the public context alone.",
      severity: "error",
      from: { path: "^src/metacognition/actions/" },
      to: {
        path: "^src/(cognition|learning|metacognition)/",
        pathNot: "^src/metacognition/actions/",
        dependencyTypesNot: ["type-only"],
      },
    },
    { name: "no-domains", severity: "error", from: { path: "^src/" }, to: { path: "^domains/" } },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules" } },
};
