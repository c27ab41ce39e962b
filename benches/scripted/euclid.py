@cache
def nimber(*state):
    seen = set()
    for i in range(len(state)):
        for j in range(i + 1, len(state)):
            for left in range(state[j] - state[i], 0, -state[i]):
                after = list(state)
                after[j] = left
                after.sort()
                seen.add(nimber(*after))
    return mex(seen)
