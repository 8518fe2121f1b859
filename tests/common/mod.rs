//! What the test suites share: seeded games, and homes to run the real binary in.

#![allow(dead_code, reason = "each suite uses a part")]

pub mod armies;
pub mod cheats;
pub mod games;
#[cfg(feature = "cli")]
pub mod home;
pub mod person;
#[cfg(feature = "unwrap")]
pub mod wrapping;
