//! Contacts, names and addresses.

pub mod contacts;
pub mod finding;
pub mod friends;
pub mod names;
