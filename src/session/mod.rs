//! One game on a screen.
