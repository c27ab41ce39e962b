//! The choice of instructions at run time. Both paths are compiled from the same safe code.

use super::sweep::Sweep;
use crate::solver::control::Halt;
use crate::solver::heap::values::Cell;

/// Which instructions the sieve may use.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    /// Whether to use wider vectors than the build's target has, if the processor has them.
    pub wide: bool,
}

impl Instructions {
    pub(super) fn run<C: Cell>(self, sweep: &mut Sweep<C>) -> Result<Option<usize>, Halt> {
        match self.wide {
            #[cfg(target_arch = "x86_64")]
            true if is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2") =>
            {
                // SAFETY: the processor has every feature that `run_avx2` enables.
                unsafe { run_avx2(sweep) }
            }
            _ => sweep.run(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn run_avx2<C: Cell>(sweep: &mut Sweep<C>) -> Result<Option<usize>, Halt> {
    sweep.run()
}
