//! Games played through `player` and `session` alone, as a front end in another crate plays them.

mod confirming;
mod correspondence;
mod heaps;
mod seat;
mod showing;
mod terms;
mod timed;
mod trying;
mod whole_games;
