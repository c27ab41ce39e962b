@cache
def nimber(a, b):
    return mex({nimber(part, heap - 1 - part) for heap in (a, b) for part in range(heap)})
