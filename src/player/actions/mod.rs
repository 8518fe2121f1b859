//! What a player does.

pub mod backup;
pub mod cover_line;
pub mod import;
pub mod key_copies;
pub mod key_link;
pub mod listing;
pub mod lookup;
pub mod notebook;
pub mod open_game;
pub mod opening;
pub mod own_keys;
pub mod putting_away;
pub mod rematches;
pub mod resigning;
pub mod row;
pub mod scores;
pub mod sending;
pub mod starting;
pub mod status_in_view;
pub mod strays;
pub mod takebacks;
pub mod thinking;
pub mod transaction;
pub mod turns;
