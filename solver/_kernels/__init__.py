"""Hot loops, in Cython's pure-Python mode. They run only compiled.

`lexicon._kernels`, which is built with them and imported first, says how to build them.
"""
