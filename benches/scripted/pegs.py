@cache
def nimber(*board):
    seen = set()
    for start, peg in enumerate(board):
        if peg:
            for step in (-1, 1):
                to = start + 2 * step
                if 0 <= to < len(board) and board[start + step] and not board[to]:
                    after = list(board)
                    after[start] = after[start + step] = 0
                    after[to] = 1
                    seen.add(nimber(*after))
    return mex(seen)
