version: 2
name: fatal-ignorance
expectation: life-goes-on
proposer: stakes
explains: symptom
nodes:
  cause:
    role: asserted
    text: the model may lack what led to this death
    facts: [(rules-flawed)]
    causes: [symptom]
  symptom:
    role: pre-xp
    text: ?value has run out
    holds: (and (died ?value) (rules-weighed ?n))
goal:
  removes: cause
