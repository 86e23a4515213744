version: 1
title: Diagnosis
description: >-
  Each trial puts a new gardener through six random gardens in which just one cause of surprises is at work: spray that
  always drifts (wrong-operator), spray that reaches each neighbour half the time (chance), plants misreported at one
  look in a hundred (wrong-reading), weeds that sprout out of sight (unseen), or weeds that sprout anywhere (outside).
  Each row of the table is a true cause, and each column the share of trials in which the gardener's last verdict was that cause.
study: ../diagnosis.ts
agents: [metacognitive]
parameters:
  cause: [wrong-operator, chance, wrong-reading, unseen, outside]
  gardens: 6
  goals: 12
  ratio: "60:40"
trials: 100
measures: [chose wrong-operator, chose chance, chose wrong-reading, chose unseen, chose outside, chose none]
figures: []
