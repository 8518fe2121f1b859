//! What a player may sign and see, tried on a storage in memory.

#[path = "../common/mod.rs"]
mod common;

mod backups;
mod extras;
mod failing_storage;
mod finality;
mod forgetting;
mod lines;
mod mixed_post;
mod names;
mod racing;
mod resigning;
mod rolls;
mod seat;
mod signing_twice;
mod status;
mod takebacks;
