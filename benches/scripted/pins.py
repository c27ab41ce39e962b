@cache
def nimber(row):
    return mex({nimber(left) ^ nimber(row - take - left)
                for take in (1, 2) for left in range(row - take + 1)})
