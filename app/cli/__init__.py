"""The command line: one module or folder for each subcommand, listed in `main.SUBCOMMANDS`.

The other modules are shared. A folder's `__init__.py` declares the options, and imports the rest
of the folder only when the subcommand runs.
"""
