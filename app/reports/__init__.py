"""What is stored, put together for a reader: a comment, a page, the API or the command line."""
