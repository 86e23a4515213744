# A method that was written for a wrong operator may need more now, and an earlier repair of one may be needless.
version: 2
name: outdated-methods
expectation: time-to-check-methods
explains: better-methods
nodes:
  written-for-another:
    role: asserted
    text: the methods were made for ?op as it was before its repair
    facts: [(methods-flawed)]
    causes: [better-methods]
  better-methods:
    role: pre-xp
    text: other methods now score better
    holds: (outdates-methods ?op)
goal:
  removes: written-for-another
