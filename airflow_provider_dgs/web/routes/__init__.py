"""One module for each feature, with its REST routes in ``api`` and its pages in ``pages``.

The pages call the REST routes' functions, so both show the same to the same people.
"""
