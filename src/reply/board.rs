//! What the board view says and writes.
