//! Board games by message. A whole game is one short signed string, which anyone can verify.
//!
//! Start at [`referee::Match`] to play or check a game, and at [`game::Game`] to add one. Each module uses only
//! those above it:
//!
//! | Module | Job |
//! |---|---|
//! | [`notation`] | cells, orders and turns |
//! | [`scene`] | a board as plain data |
//! | [`game`], [`games`] | the trait, and the five games |
//! | [`bot`] | a search over the trait |
//! | [`log`] | text, seal, chain and dice |
//! | [`referee`] | a log with its game: verify, replay, add a turn |
//! | [`render`] | text, SVG, PNG and the replay page |
//! | [`transport`] | finding a log in pasted text |
//!
//! None of them does I/O, reads a clock or draws on the system's randomness. The default feature `cli` adds the
//! `pbm` command, and `png` alone adds `render::png`.

// The front ends are what use some of the crate's inner helpers.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod bot;
pub mod conformance;
pub mod game;
pub mod games;
pub mod log;
pub mod notation;
pub mod player;
pub mod referee;
pub mod render;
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
