//! Cram, as its rows, its columns and the covered squares as bits.
fn options(state) {
    let rows = state[0];
    let columns = state[1];
    let covered = state[2];
    let next = [];
    for row in 0..rows {
        for column in 0..columns {
            let bit = 1 << (row * columns + column);
            if (covered & bit) != 0 { continue; }
            if column + 1 < columns && (covered & (bit << 1)) == 0 {
                next.push([rows, columns, covered | bit | (bit << 1)]);
            }
            if row + 1 < rows && (covered & (bit << columns)) == 0 {
                next.push([rows, columns, covered | bit | (bit << columns)]);
            }
        }
    }
    next
}
