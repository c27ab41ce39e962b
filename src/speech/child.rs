//! Helper programs that must not outlive their use.

use std::io;
use std::process::{Child, Command};

/// A running program, which is killed when this is dropped.
pub type OwnedChild = scopeguard::ScopeGuard<Child, fn(Child)>;

pub fn spawn_owned(command: &mut Command) -> io::Result<OwnedChild> {
    // Both calls fail only for a child that is gone already.
    Ok(scopeguard::guard(command.spawn()?, |mut child| drop((child.kill(), child.wait()))))
}
