// The built-in functions that are compiled as a script's own are. `this` is the first argument.
//
// A name ends in what the other arguments hold: `_with_closure`, `_with_range` or `_plain`.
// `f.visit(..)` is `f.call(..)` without the last argument, the index, if `f` does not take it.
// `throw` gives the call up, as `n | 0` does unless n is an integer.

fn map_with_closure(f) {
    let all = [];
    for (item, index) in this { all.push(f.visit(item, index)); }
    all
}

fn filter_with_closure(f) {
    let kept = [];
    for (item, index) in this { if f.visit(item, index) { kept.push(item); } }
    kept
}

fn retain_with_closure(f) { this.drain(|item, index| !f.visit(item, index)) }

fn drain_with_closure(f) {
    let kept = [];
    let drained = [];
    for (item, index) in this {
        if f.visit(item, index) { drained.push(item); } else { kept.push(item); }
    }
    this = kept;
    drained
}

fn some_with_closure(f) {
    for (item, index) in this { if f.visit(item, index) { return true; } }
    false
}

fn all_with_closure(f) {
    for (item, index) in this { if !f.visit(item, index) { return false; } }
    true
}

fn index_of_with_closure(f) {
    for (item, index) in this { if f.visit(item, index) { return index; } }
    -1
}

fn find_with_closure(f) {
    for (item, index) in this { if f.visit(item, index) { return item; } }
}

fn find_map_with_closure(f) {
    for (item, index) in this {
        let found = f.visit(item, index);
        if found != () { return found; }
    }
}

fn reduce_with_closure(f) { this.reduce(f, ()) }

fn reduce_with_closure(f, result) {
    for (item, index) in this { result = f.visit(result, item, index); }
    result
}

fn reduce_rev_with_closure(f) { this.reduce_rev(f, ()) }

fn reduce_rev_with_closure(f, result) {
    let all = this;
    all.reverse();
    for (item, passed) in all { result = f.visit(result, item, all.len() - 1 - passed); }
    result
}

fn zip_with_closure(others, f) {
    let all = [];
    for index in 0..min(this.len(), others.len()) {
        all.push(f.visit(this[index], others[index], index));
    }
    all
}

// The same steps as `script/sort.rs`, so that a comparison which contradicts itself does the same.
fn sort_with_closure(f) {
    if f.is_rising() && this.has_differences() {
        this.sort();
    } else if f.is_falling() && this.has_differences() {
        this.sort_desc();
    } else {
        this = merge_sort(this, f);
        for at in 1..this.len() {
            if before(f, this[at], this[at - 1]) && !before(f, this[at - 1], this[at]) { throw; }
        }
    }
}

fn sort_by_with_closure(f) { this.sort(f) }

fn sort_desc_plain() {
    this.sort();
    this.reverse();
}

fn order_plain() {
    let all = this;
    all.sort();
    all
}

fn order_desc_plain() {
    let all = this;
    all.sort_desc();
    all
}

fn order_with_closure(f) {
    let all = this;
    all.sort(f);
    all
}

fn before(f, a, b) {
    let order = f.call(a, b);
    if order.is_int() { order < 0 } else { order }
}

fn merge_sort(items, f) {
    if items.len() < 2 { return items; }
    let right = merge_sort(items.extract(items.len() / 2), f);
    let merged = [];
    let next = 0;
    for item in merge_sort(items.extract(0, items.len() / 2), f) {
        while next < right.len() && before(f, right[next], item) {
            merged.push(right[next]);
            next += 1;
        }
        merged.push(item);
    }
    merged += right.extract(next);
    merged
}

// A range arrives as its start, the number after its last, and the least length that rhai gives it:
// here even `3..=2` covers one item.
fn covered(start, end, least) { max(end - max(start, 0), least) }

fn extract_with_range(start, end, least) { this.extract(max(start, 0), covered(start, end, least)) }

fn drain_with_range(start, end, least) { this.drain(max(start, 0), covered(start, end, least)) }

fn drain_plain(start, length) {
    let drained = this.extract(start, length);
    let rest = this.extract(start);
    this.truncate(this.len() - rest.len());
    this += rest.extract(drained.len());
    drained
}

fn splice_with_range(start, end, least, items) {
    this.splice(max(start, 0), covered(start, end, least), items)
}

fn splice_plain(start, length, items) {
    let rest = this.extract(start);
    this.truncate(this.len() - rest.len());
    this.append(items);
    this += rest.extract(max(length, 0));
}

fn split_plain(start) {
    let rest = this.extract(start);
    this.truncate(this.len() - rest.len());
    rest
}

fn chop_plain(length) { this = this.extract(max(this.len() - max(length | 0, 0), 0)); }

fn get_bits_plain(start, count) {
    if (start | 0) < 0 || start > 63 || (count | 0) > 62 { throw; }
    ((this | 0) >> start) & ((1 << max(min(count, 64 - start), 0)) - 1)
}

fn mex_plain() {
    let all = this;
    all.sort();
    let least = 0;
    for number in all {
        if (number | 0) < 0 { throw; }
        if number == least { least += 1; }
    }
    least
}

fn nim_sum_plain() {
    let sum = 0;
    for number in this {
        if number < 0 { throw; }
        sum ^= number;
    }
    sum
}

// The helpers of `api/options.rs`. `split` checks that a state is one.

fn multiples_plain(steps) {
    split([this]);
    if steps.len() > 0 && steps[0].is_int() { steps = [steps]; }
    let runs = [];
    for step in steps {
        if step.len() != this.len() { throw; }
        let most = ();
        let first = [];
        let back = [];
        for (take, at) in step {
            if (take | 0) < 0 { throw; }
            if take > 0 { most = min(most ?? (this[at] / take), this[at] / take); }
            first.push(this[at] - take);
            back.push(-take);
        }
        runs.push(as_run([most | 0, [first], [back]]));
    }
    as_options(runs)
}

fn splits_plain() { first_splits(this | 0, this / 2) }

fn unequal_splits_plain() { first_splits(this | 0, (this - 1) / 2) }

fn first_splits(heap, count) { as_options([as_run([count, [[heap - 1], [1]], [[-1], [1]]])]) }

fn cuts_plain(index, least) {
    split([this]);
    if index < 0 || least < 0 { throw; }
    let all = [];
    for most in least..this[index] {
        let left = this;
        for at in index..left.len() { left[at] = min(left[at], most); }
        while left.len() > 0 && left[-1] == 0 { left.pop(); }
        all.push(left);
    }
    as_options(all)
}

fn clearings_plain(patterns) {
    let mask = this | 0;
    let all = [];
    for needed in patterns {
        let cleared = needed;
        if !needed.is_int() {
            if needed.len() != 2 { throw; }
            cleared = needed[1] | 0;
            needed = needed[0];
        }
        if (mask & needed) == needed && (mask & cleared) != 0 { all.push([mask ^ (mask & cleared)]); }
    }
    as_options(all)
}

fn groups_plain(stride) {
    let left = this | 0;
    if left < 0 || (stride | 0) < 0 { throw; }
    let found = [];
    while left != 0 {
        let group = 0;
        let grown = left & -left;
        while grown != group {
            group = grown;
            grown = left & (group | (group << 1) | (group >> 1) | (group << stride) | (group >> stride));
        }
        left ^= group;
        found.push(group >> group.trailing_zeros());
    }
    found
}
