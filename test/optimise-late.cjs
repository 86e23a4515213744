// Node 20 optimises code that a short process will hardly run again, and on two cores that takes half of the tests' time.
// Later versions have no such flag.
if (process.versions.node.startsWith("20.")) require("node:v8").setFlagsFromString("--interrupt-budget=2000000");
