"""The code that shares a process with a submission, on every back end.

It uses only the standard library and relative imports, and knows no answers. The submission can
tamper with all of it, so nothing here is trusted: the grader validates each reply.
"""
