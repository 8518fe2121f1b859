//! Contacts, names and addresses.

pub mod contacts;
pub mod finding;
pub mod friends;
pub mod names;
pub mod sign_ups;
