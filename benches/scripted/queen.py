@cache
def nimber(a, b):
    seen = {nimber(left, b) for left in range(a)}
    seen |= {nimber(a, left) for left in range(b)}
    seen |= {nimber(a - take, b - take) for take in range(1, min(a, b) + 1)}
    return mex(seen)
