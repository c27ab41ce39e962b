//! Speech against stand-in engines, and against the real ones.
