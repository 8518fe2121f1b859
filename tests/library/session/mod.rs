//! Games played through `player` and `session` alone, as a front end in another crate plays them.

mod against_the_bot;
mod confirming;
mod correspondence;
mod heaps;
mod seat;
mod seeded;
mod showing;
mod terms;
mod timed;
mod trying;
mod whole_games;
