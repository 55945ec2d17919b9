"""What the end-to-end tests and the benchmarks share.

Nothing here or in a test may fork, since gRPC can hang in that (its issue 31885). `subprocess` does
not, unless it is given `user` or `preexec_fn`.
"""
