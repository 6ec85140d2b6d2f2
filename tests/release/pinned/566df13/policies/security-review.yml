# A service that handles payments. The security team sees each plan first, and then two leads
# approve it, neither of whom asked for it.
version: 1

sections:
  design: [data_flow, security, tests, rollout, Threat model]

states:
  security-review:
    means: needs-review
    entry: true
    color: "5319e7"
    hint: The security team reads it, then gives `/security-ok` or `/security-concern`.
  on-hold:
    means: blocked
    label: "plan: compliance hold"
    hint: Compliance lifts the hold with `/release-hold`.

signals:
  security-ok:
    help: Confirm that the design is safe to build
    to: needs-review
  security-concern:
    help: Send the plan back with a question about security
    from: [security-review, needs-review, approved]
    to: needs-clarification
  compliance-hold:
    help: Hold the plan until compliance has seen it
    from: [draft, needs-clarification, security-review, needs-review, approved]
    to: on-hold
  release-hold:
    help: Lift a compliance hold
    from: [on-hold]
    to: security-review

approvals:
  count: 2
  requester_counts: false
  requires: [security-ok]
  refuse_stale: true

teams:
  security-ok: &security [example-org/security]
  security-concern: *security
  compliance-hold: &compliance [example-org/compliance]
  release-hold: *compliance
  approve: [example-org/tech-leads]

roles:
  # It lifts any block, a compliance hold too.
  reopen-plan: admin

hidden_paths:
  - /deploy/secrets/
  - /tests/fixtures/cardholders/
  - "*.pem"
  - ".env*"
