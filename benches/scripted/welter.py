@cache
def nimber(*coins):
    seen = set()
    for at, coin in enumerate(coins):
        for square in range(coin):
            if square not in coins:
                after = list(coins)
                after[at] = square
                after.sort()
                seen.add(nimber(*after))
    return mex(seen)
