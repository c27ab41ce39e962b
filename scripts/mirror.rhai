//! Copies your last Nim move in a twin pile, or else plays at random.

fn choose(position) {
    if position.game != "nim" {
        return position.random_move();
    }
    // The map called this lasts for one game. Before our first move it is empty.
    let move = copy(this.left ?? [], position.piles) ?? position.random_move();
    this.left = position.after(move).piles;
    move
}

// The move that makes two piles equal again, or nothing if there is none.
fn copy(before, now) {
    for (was, changed) in before {
        if now[changed] < was {
            let twin = now.index_of(was);
            if twin >= 0 {
                return [twin + 1, was - now[changed]];
            }
        }
    }
}
