//! Storage, keys and errors.

pub mod error;
pub mod extras;
pub mod files;
pub mod keys;
pub mod memory;
pub mod notice;
pub mod player;
pub mod secrecy;
pub mod storage;
