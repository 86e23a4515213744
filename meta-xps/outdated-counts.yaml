# An outcome that chance or an event accounts for is no surprise, so no failure would ever call that finding in question.
version: 2
name: outdated-counts
expectation: time-to-recount
explains: more-evidence
nodes:
  counted-early:
    role: asserted
    text: the odds and the outside events were counted on less evidence
    facts: [(counts-outdated)]
    causes: [more-evidence]
  more-evidence:
    role: pre-xp
    text: the evidence has grown to ?n steps
    holds: (evidence-grown ?n)
goal:
  removes: counted-early
