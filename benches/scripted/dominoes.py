@cache
def nimber(rows, columns, covered):
    seen = set()
    for row in range(rows):
        for column in range(columns):
            bit = 1 << (row * columns + column)
            if covered & bit:
                continue
            if column + 1 < columns and not covered & (bit << 1):
                seen.add(nimber(rows, columns, covered | bit | bit << 1))
            if row + 1 < rows and not covered & (bit << columns):
                seen.add(nimber(rows, columns, covered | bit | bit << columns))
    return mex(seen)
