"""One look at the rows before anything is spent, the same for the page and the command.

ε covers none of what it tells, and none of it enters a release: an answer is a declaration.
"""
