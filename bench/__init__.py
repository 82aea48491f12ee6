"""tgl's benchmark. The C programs in the folders here measure; this package runs them and prints tables.

docs/performance.md gives the method. Only the `scenes` section and the chart need more than Python's
standard library, so they import numpy and matplotlib when they are used.
"""
