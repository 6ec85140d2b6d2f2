# Groundplan's policy for this repository. It takes effect on the default branch.
# Every key is optional: uncomment what you need, then run `groundplan policy check`.
version: 1

## What a good plan looks like here: architecture, compatibility, testing, security, docs.
# instructions:
#   planning:
#     path: .github/groundplan/planning.md

## Sections that every plan must have. A name that is not built in adds a section of your own.
# sections:
#   design: [tests, compatibility]

## The least role for a command: triage, write (the default), maintain or admin.
# roles:
#   approve: maintain

## A team that the author must belong to as well.
# teams:
#   security-ok: [your-org/security]

## A state of your own, where plans that are ready for review land first.
# states:
#   security-review:
#     means: needs-review
#     entry: true
#     hint: The security team reads it, then gives `/security-ok`.

## Commands of your own, which move a plan between states.
# signals:
#   security-ok:
#     to: needs-review

## How many different people must approve, and what must come first.
# approvals:
#   count: 2
#   requester_counts: false
#   requires: [security-ok]
#   refuse_stale: true

## Where another bot has the same command: this makes /approve into /gp-approve.
# commands:
#   prefixed: [approve]
#   disabled: [triage]

## Labels that start a private draft, when somebody who may give /plan adds one to an issue.
# triggers:
#   labels: [needs-plan]

## Paths that the model never sees, written as in .gitignore.
# hidden_paths:
#   - secrets/
#   - "*.pem"

## Send the model no screenshots. A secret in a picture cannot be withheld.
# images: false

## Lower limits than the operator's, for one run.
# limits:
#   tool_turns: 2
#   dollars: 1.50

## No reaction on a command's comment.
# reactions: false

## A last line for posted plans.
# footer: Plans are advice. See CONTRIBUTING.md before you start work.
