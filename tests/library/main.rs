//! The library, through its own interface.

#[path = "../common/mod.rs"]
mod common;

mod bot;
mod conformance;
mod deliveries;
mod dishonest;
mod frozen;
mod packing;
mod pictures;
mod player;
mod riders;
mod session;
mod typed;
