//! PulseAudio's protocol, which PipeWire serves too.
//!
//! Only the messages come from the `pulseaudio` crate. Its client has no time limits, and a server
//! can freeze.

mod connection;
mod play;
mod record;

pub use play::play;
pub use record::record;
