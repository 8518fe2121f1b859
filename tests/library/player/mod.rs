//! What a player may sign and see, tried on a storage in memory.

mod backups;
mod extras;
mod failing_storage;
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
