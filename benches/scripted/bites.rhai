//! Chomp, as the lengths of its rows.
fn options(rows) {
    let next = [];
    for (length, row) in rows {
        for kept in 0..length {
            if row == 0 && kept == 0 { continue; }
            let after = rows.map(|old, at| if at >= row { min(old, kept) } else { old });
            next.push(after.filter(|left| left > 0));
        }
    }
    next
}
