//! Nim and nimbers, by ear or by eye.
