def highest_factor(a, b):
    return a if b == 0 else highest_factor(b, a % b)


@cache
def nimber(heap):
    return mex({nimber(heap - take) for take in range(heap, 0, -1)
                if highest_factor(heap, take) == 1})
