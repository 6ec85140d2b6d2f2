# A monorepo whose merge bot already answers to /approve and /triage. Plans are accepted with
# /plan-lgtm instead, and carry labels in the repository's own style.
version: 1

commands:
  disabled: [approve]
  prefix: gp-
  prefixed: [triage]

states:
  proposed:
    means: needs-review
    entry: true
    label: design/proposed
  accepted:
    means: approved
    entry: true
    label: design/accepted
  draft:
    label: design/draft
  needs-clarification:
    label: design/needs-information
  blocked:
    label: design/blocked

signals:
  plan-lgtm:
    help: Accept one revision of the plan
    to: accepted

approvals:
  count: 2

reactions: false

hidden_paths:
  - third_party/
  - "**/generated/"
