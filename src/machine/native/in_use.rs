//! Windows will not replace a file that another program has open, nor open one that is being
//! replaced. That is usually another nimvox or a virus scanner, and is over in a moment.

use std::io::{self, ErrorKind};
use std::time::Duration;

/// The waits grow by this much each time, to about two seconds in all.
const STEP: Duration = Duration::from_micros(400);
const TRIES: u32 = 100;

/// ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION or ERROR_LOCK_VIOLATION.
fn is_in_use(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries again while the file is in use, and in the end fails with `ResourceBusy`.
pub fn when_free<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(attempt, is_in_use, STEP)
}

fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    is_in_use: fn(&io::Error) -> bool,
    step: Duration,
) -> io::Result<T> {
    for tried in 1..=TRIES {
        match attempt() {
            Err(error) if is_in_use(&error) => std::thread::sleep(step * tried),
            result => return result,
        }
    }
    Err(ErrorKind::ResourceBusy.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_failing(times: u32, kind: ErrorKind) -> Result<(), ErrorKind> {
        let mut failures = 0..times;
        let attempt = || failures.next().map_or(Ok(()), |_| Err(kind.into()));
        let is_in_use = |error: &io::Error| error.kind() == ErrorKind::PermissionDenied;
        retry(attempt, is_in_use, Duration::ZERO).map_err(|error| error.kind())
    }

    #[test]
    fn only_a_file_in_use_is_tried_again_and_not_for_ever() {
        assert_eq!(after_failing(5, ErrorKind::PermissionDenied), Ok(()));
        assert_eq!(after_failing(TRIES, ErrorKind::PermissionDenied), Err(ErrorKind::ResourceBusy));
        assert_eq!(after_failing(1, ErrorKind::NotFound), Err(ErrorKind::NotFound));
    }
}
