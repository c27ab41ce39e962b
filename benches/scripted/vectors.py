MOVES = [(1, 2), (2, 1), (3, 0), (0, 5)]


@cache
def nimber(a, b):
    return mex({nimber(a - x, b - y) for x, y in MOVES if x <= a and y <= b})
