@cache
def nimber(*rows):
    seen = set()
    for row, length in enumerate(rows):
        for kept in range(row == 0, length):
            below = [min(old, kept) for old in rows[row:]] if kept else []
            seen.add(nimber(*rows[:row], *below))
    return mex(seen)
