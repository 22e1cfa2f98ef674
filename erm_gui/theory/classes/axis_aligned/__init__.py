"""What thresholds, intervals and rectangles share.

They only compare coordinates, and floats are ordered as their decimals are, so all is exact.
"""
