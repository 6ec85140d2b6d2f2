"""Reading Markdown that somebody else wrote, and writing Markdown that is safe to post."""
