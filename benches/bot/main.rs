//! What seeded games show of the bot and of the rules: `cargo bench --bench bot -- [TABLE] [NUMBER...] [GAME...]`.
//!
//! Each table has a module, which says what its numbers mean. No figure but a review's seconds depends on the machine.

mod arguments;
mod bombs;
mod conditional;
mod duel;
mod games;
mod levels;
mod maps;
mod opponents;
mod policies;
mod resigning;
mod review;
mod rivals;

use arguments::Arguments;

fn main() {
    let arguments = Arguments::read();
    match arguments.table.as_deref() {
        None | Some("opponents") => opponents::print(&arguments),
        Some("games") => games::print(&arguments),
        Some("levels") => levels::print(&arguments),
        Some("resigning") => resigning::print(&arguments),
        Some("conditional") => conditional::print(&arguments),
        Some("review") => review::print(&arguments),
        Some("maps") => maps::print(&arguments),
        Some("bombs") => bombs::print(&arguments),
        Some("policies") => policies::print(&arguments),
        Some(word) => panic!(
            "\"{word}\" is no game, and the tables are opponents, games, levels, resigning, conditional, review, maps, bombs and policies"
        ),
    }
}
