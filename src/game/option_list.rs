//! The options of a scripted game's state, held so that a million need not be written out.
//!
//! A run is several options whose numbers change by the same steps from each to the next. The takes
//! from a heap of 4 are one run: 4 options, the first `[3]`, with the step `[-1]`. Its splits are
//! another: 2 options, the first `[3] + [1]`, with the steps `[-1] + [1]`.

#[derive(Clone, Debug, Default)]
pub struct OptionList {
    /// Each run is its count, how many states each option leaves, and the states of its first option.
    /// A state is its width, its numbers, and then its steps unless the count is 1.
    words: Vec<i64>,
    runs: usize,
    count: u64,
}

#[derive(Clone, Copy)]
pub struct OptionRun<'a> {
    /// At least 1.
    pub count: u64,
    states: usize,
    words: &'a [i64],
}

/// Takes a state and its steps from the front of a run's words.
#[inline]
fn next_state<'a>(words: &mut &'a [i64], count: u64) -> (&'a [i64], &'a [i64]) {
    let width = words[0] as usize;
    let own;
    (own, *words) = words[1..].split_at(if count == 1 { width } else { 2 * width });
    (&own[..width], &own[own.len() - width..])
}

impl<'a> OptionRun<'a> {
    /// Each state of the first option, with its steps. Those mean nothing if the count is 1.
    #[inline]
    pub fn states(self) -> impl ExactSizeIterator<Item = (&'a [i64], &'a [i64])> {
        let mut rest = self.words;
        (0..self.states).map(move |_| next_state(&mut rest, self.count))
    }

    /// The states that one option leaves, each as its numbers.
    pub fn option(
        self,
        index: u64,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = i64> + Clone + 'a> {
        self.states().map(move |(first, steps)| {
            // A whole run fits in 64 bits, though the distance along it may not.
            let along = move |(first, step): (&i64, &i64)| {
                first.wrapping_add(step.wrapping_mul(index as i64))
            };
            first.iter().zip(steps).map(along)
        })
    }
}

impl OptionList {
    /// An empty list with room for this many options, each one state of this width.
    pub fn with_room(options: usize, width: usize) -> Self {
        Self { words: Vec::with_capacity(options * (3 + width)), ..Self::default() }
    }

    #[inline]
    fn start_run(&mut self, count: u64, states: usize) {
        self.words.extend([count as i64, states as i64]);
        self.runs += 1;
        self.count = self.count.saturating_add(count);
    }

    /// Adds a run, from each state of its first option as pairs of a number and its step.
    pub fn add_run<S: ExactSizeIterator<Item = (i64, i64)> + Clone>(
        &mut self,
        count: u64,
        states: impl IntoIterator<Item = S, IntoIter: ExactSizeIterator>,
    ) {
        if count == 0 {
            return;
        }
        let states = states.into_iter();
        self.start_run(count, states.len());
        for state in states {
            self.words.push(state.len() as i64);
            self.words.extend(state.clone().map(|(number, _)| number));
            if count > 1 {
                self.words.extend(state.map(|(_, step)| step));
            }
        }
    }

    /// Adds one option, as the numbers of each state that it leaves.
    #[inline]
    pub fn add_states<S: ExactSizeIterator<Item = i64>>(
        &mut self,
        states: impl IntoIterator<Item = S, IntoIter: ExactSizeIterator>,
    ) {
        let states = states.into_iter();
        self.start_run(1, states.len());
        for state in states {
            self.words.push(state.len() as i64);
            self.words.extend(state);
        }
    }

    /// Adds one option, as the states that it leaves.
    pub fn add(&mut self, states: &[impl AsRef<[i64]>]) {
        self.add_states(states.iter().map(|state| state.as_ref().iter().copied()));
    }

    pub fn append(&mut self, other: &Self) {
        self.words.extend(&other.words);
        self.runs += other.runs;
        self.count = self.count.saturating_add(other.count);
    }

    #[inline]
    pub fn runs(&self) -> impl ExactSizeIterator<Item = OptionRun<'_>> {
        let mut rest = &self.words[..];
        (0..self.runs).map(move |_| {
            let run =
                OptionRun { count: rest[0] as u64, states: rest[1] as usize, words: &rest[2..] };
            rest = run.words;
            for _ in 0..run.states {
                next_state(&mut rest, run.count);
            }
            run
        })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The memory that it has allocated.
    pub fn bytes(&self) -> u64 {
        8 * self.words.capacity() as u64
    }

    /// Roughly what `written_out` would allocate.
    pub fn bytes_written_out(&self) -> u64 {
        self.runs().fold(0, |sum, run| {
            let states: usize = run.states().map(|(numbers, _)| 40 + 8 * numbers.len()).sum();
            run.count.saturating_mul(24 + states as u64).saturating_add(sum)
        })
    }

    /// What each option leaves.
    pub fn written_out(&self) -> Vec<Vec<Vec<i64>>> {
        let options = self.runs().flat_map(|run| (0..run.count).map(move |at| run.option(at)));
        options.map(|states| states.map(Iterator::collect).collect()).collect()
    }
}
