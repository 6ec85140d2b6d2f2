# A public library. Triagers may triage and look, only maintainers approve, and every plan has to
# say what it does to the people who depend on the package.
version: 1

sections:
  plan: [objective, scope, non_goals, files, steps, alternatives]
  design: [interfaces, tests, compatibility, documentation, Changelog entry]

roles:
  triage: triage
  plan-status: triage
  plan-help: triage
  approve: maintain

hidden_paths:
  - vendor/
  - "*.min.js"

limits:
  deep_tool_turns: 12
  dollars: 2

footer: A plan is a proposal. Ask on this issue before you start a pull request for it.
