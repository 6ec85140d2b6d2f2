"""The message that `--notify` sends to the team's chat."""
