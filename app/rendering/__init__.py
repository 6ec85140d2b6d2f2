"""A revision as Markdown for GitHub. Every text that code did not write is defused."""
