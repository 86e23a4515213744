version: 2
name: outdated-rules
expectation: time-to-review-rules
explains: symptom
nodes:
  cause:
    role: asserted
    text: the rules rest on fewer steps than there are now
    facts: [(rules-flawed)]
    causes: [symptom]
  symptom:
    role: pre-xp
    text: they have been counted again over ?n steps
    holds: (rules-weighed ?n)
goal:
  removes: cause
