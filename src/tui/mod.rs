//! The full-screen board: a [`Session`](crate::session::Session) drawn in characters. It knows no game by name,
//! and decides nothing about one.

mod app;
mod board;
mod canvas;
mod column;
mod command;
mod game;
mod key_bar;
mod keyboard;
mod lettering;
mod menu;
mod new_game;
mod palette;
mod reading;
mod request;
mod review;
mod stored;
mod terminal;
#[cfg(test)]
mod tests;

pub(crate) use app::{App, Handover, Opening, Settings};
pub(crate) use terminal::{Terminal, has_colour};
