//! The real `pbm` binary, in homes of its own.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod correspondence;
mod faults;
mod frozen;
mod help;
mod keeping;
mod league;
mod mail;
mod paste;
mod readme;
mod replies;
mod review;
mod screen;
mod sixth_game;
mod store;
mod terminal;
mod whole_games;
