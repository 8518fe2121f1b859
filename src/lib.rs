//! Board games by message. A whole game is one short signed string, which anyone can verify.
//!
//! Start at [`referee::Match`] to check a game, at [`player::Player`] to play one for a person, and at
//! [`game::Game`] to add one. Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | [`notation`] | cells, orders, turns and entries |
//! | [`scene`] | a board as plain data |
//! | [`game`], [`games`] | the trait, and the games |
//! | [`bot`] | a search over the trait, and its levels |
//! | [`log`] | text, seal, chain, dice and riders |
//! | [`referee`] | a log with its game: verify, replay, add a turn, compare two logs |
//! | [`conformance`] | the checks that any game must pass |
//! | [`render`] | text, SVG, PNG and the replay page |
//! | [`transport`] | finding logs in text, mail and archives |
//! | [`player`] | one person's keys and games: what may be signed and shown |
//! | [`review`] | a finished game gone through: the advantage, and the worst turns |
//! | [`league`] | round robins with no server: rosters, rulings and the table |
//! | [`session`] | one game on a screen: from cells and keys to a turn |
//!
//! None of them does I/O, reads a clock or draws on the system's randomness. The default feature `cli` adds the
//! `pbm` command. Without it, `png` adds `render::png`, and `unwrap` has [`transport`] read more than plain text.

// Much of what is private serves the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod bot;
pub mod conformance;
pub mod game;
pub mod games;
pub mod league;
pub mod log;
pub mod notation;
pub mod player;
pub mod referee;
pub mod render;
pub mod review;
pub mod scene;
pub mod session;
pub mod transport;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod tui;

#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_command_line_with};

// The search for lost results runs the code behind the commands, which is private.
#[cfg(all(test, feature = "cli"))]
extern crate self as pbm;
#[cfg(all(test, feature = "cli"))]
#[path = "../tests/finality/mod.rs"]
mod finality;
