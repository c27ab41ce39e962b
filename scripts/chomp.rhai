//! Chomp: eat a square and all below and to its right, but never the top left one.

// A state is the lengths of the rows, from the top.
fn options(rows) {
    for (length, row) in rows {
        if length < 0 || (row > 0 && length > rows[row - 1]) {
            throw "Chomp needs row lengths of 0 or more, longest first, such as chomp 3 3 2";
        }
    }
    let next = [];
    for (length, row) in rows {
        // The top left square is poisoned, so the top row keeps at least 1.
        let least = if row == 0 { 1 } else { 0 };
        for kept in least..length {
            next.push(bite(rows, row, kept));
        }
    }
    next
}

// Cuts this row and those below it down to a length. Empty rows go.
fn bite(rows, from, kept) {
    let left = [];
    for (length, row) in rows {
        let length = if row < from { length } else { min(length, kept) };
        if length > 0 { left.push(length); }
    }
    left
}

fn describe(from, to) {
    for (length, row) in from {
        let kept = to.get(row) ?? 0;
        if kept < length {
            return `eat from row ${row + 1}, square ${kept + 1}`;
        }
    }
}
