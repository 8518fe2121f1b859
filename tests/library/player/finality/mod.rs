//! A search for any breach of the promises in `docs/security.md`, with the real player on a tiny game.
//!
//! `PBM_DEPTH=N` goes N steps deeper, and `PBM_SEEDS=N` takes that many walks.

mod cases;
mod explore;
mod forge;
mod honest;
mod machine;
mod tiny;
mod unsporting;

use explore::{search, walk};
use honest::Honest;
use machine::Deed;
use tiny::{GAMES, SEALED, TINY};
use unsporting::{Rider, Step, Unsporting};

const WALK_LENGTH: usize = 60;

fn setting(name: &str) -> Option<usize> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

fn depth(usual: usize) -> usize {
    usual + setting("PBM_DEPTH").unwrap_or(0)
}

fn seeds() -> u64 {
    setting("PBM_SEEDS").unwrap_or(20) as u64
}

#[test]
fn no_three_steps_after_a_move_break_a_promise() {
    search(&Unsporting::after(&TINY, &[Step::Ann(Deed::Play("go"))]), depth(3)).expect_none();
}

#[test]
fn no_three_steps_break_a_promise_with_sealed_dice() {
    search(&Unsporting::after(&SEALED, &[Step::Ann(Deed::Play("go"))]), depth(3)).expect_none();
}

/// A line can hold the signature of a move only from entry 5 on, since it needs both seats taken.
#[test]
fn no_two_steps_after_a_later_request_break_a_promise() {
    let round = [Step::Ann(Deed::Play("go")), Step::Bob("go,go,go,go".to_owned(), Rider::None)];
    let request = [Step::Ann(Deed::Play("go")), Step::Ann(Deed::Ask("step"))];
    search(&Unsporting::after(&TINY, &[round, request].concat()), depth(2)).expect_none();
}

#[test]
fn no_long_walk_breaks_a_promise() {
    for rules in GAMES {
        walk(&Unsporting::after(rules, &[]), seeds(), WALK_LENGTH).expect_none();
    }
}

#[test]
fn honest_players_and_a_judge_agree_after_any_five_steps() {
    search(&Honest::new(&TINY), depth(5)).expect_none();
}

#[test]
fn honest_players_and_a_judge_agree_along_long_walks() {
    for rules in GAMES {
        walk(&Honest::new(rules), seeds(), WALK_LENGTH).expect_none();
    }
}
