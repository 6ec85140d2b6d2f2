# The built-in policy. A repository's own file is merged over it: mappings key by key, and
# anything else whole.
version: 1

instructions: {}

sections:
  plan: [objective, scope, files, steps]
  design: []

states:
  draft:
    means: draft
    color: "bfc5cc"
    hint: Complete it with `/revise`, or accept it as it is with `/approve`.
  needs-review:
    means: needs-review
    color: "fbca04"
    hint: Review it, then `/approve`, or ask for changes with `/revise`.
  needs-clarification:
    means: needs-clarification
    color: "d876e3"
    hint: Answer the open questions with `/revise`.
  blocked:
    means: blocked
    color: "b60205"
    hint: Remove the blocker, then `/revise`. If a person blocked it, `/reopen-plan`.
  approved:
    means: approved
    color: "0e8a16"
    hint: Nothing more is needed. Approval authorizes no implementation.

signals: {}

approvals:
  count: 1
  requester_counts: true
  requires: []
  refuse_stale: false

# A command that is not listed needs the role that /plan-help gives for it.
roles: {}
teams: {}

commands:
  disabled: []
  prefix: gp-
  prefixed: []

triggers:
  labels: []

reactions: true
images: true
hidden_paths: []

# The operator's limits apply, unless a lower one is set here.
limits: {}

footer: ""
