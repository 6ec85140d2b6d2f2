# yaml-language-server: $schema=../policies/groundplan.schema.json
version: 1

instructions:
  planning:
    path: .github/groundplan/planning.md
  triage:
    path: .github/groundplan/triage.md

sections:
  plan: [objective, scope, non_goals, files, steps]
  design: [security, tests, compatibility, documentation]

roles:
  triage: triage
  approve: maintain

hidden_paths:
  - "*.lock"
