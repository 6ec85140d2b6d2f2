# The GitHub App's manifest. Groundplan never asks for `contents: write`: it cannot push.
name: Groundplan
description: Turns an issue into a checked action plan and design, then waits for a person.
public: false

default_events:
  - issue_comment  # commands
  - issues         # labels that start a draft; renamed, closed, transferred and deleted issues

default_permissions:
  metadata: read       # the commenter's role
  contents: read       # the source, and the repository's policy
  issues: write        # the comments and labels that a command asks for; reactions
  pull_requests: read  # pull requests that an issue refers to
  members: read        # team membership, where a policy requires a team
