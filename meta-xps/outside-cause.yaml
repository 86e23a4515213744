# An outside change is as frequent after one operator as after another, and after waiting.
version: 2
name: outside-cause
expectation: discrepancy-is-explained
priority: -1
proposer: outside
prior: outside
explains: no-explanation
nodes:
  something-else:
    role: asserted
    text: something else is at work
    holds: (verdict outside)
    facts: [(event-unknown)]
    causes: [unrelated-change]
  unrelated-change:
    role: internal
    text: the world changed whatever the agent did
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: something-else
