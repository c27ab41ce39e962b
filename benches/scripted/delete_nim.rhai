//! Delete Nim: delete one heap, take a token from the other, and divide what is left in two.
fn options(state) {
    let next = [];
    for heap in state {
        for part in 0..heap { next.push([part, heap - 1 - part]); }
    }
    next
}
