//! A search for any breach of the promises in `docs/security.md`, with the real player on a tiny game.
//!
//! `PBM_DEPTH=N` goes N steps deeper, and `PBM_SEEDS=N` takes that many walks.

#[path = "../common"]
#[allow(dead_code, reason = "the search uses a part")]
mod common {
    pub mod cheats;
    pub mod games;
    pub mod person;
}

mod cases;
mod explore;
mod forge;
mod honest;
mod judge;
mod machine;
mod second_game;
mod tiny;
mod unsporting;

use explore::{search, walk};
use honest::Honest;
use machine::Deed::{Agree, Ask, Play, Promise};
use second_game::{Occasion, SecondGame};
use tiny::{SEALED, TINY};
use unsporting::Step::{Ann, Bob};
use unsporting::{Rider, Step, Unsporting};

const WALK_LENGTH: usize = 40;

fn setting(name: &str) -> Option<usize> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

fn depth(usual: usize) -> usize {
    usual + setting("PBM_DEPTH").unwrap_or(0)
}

fn seeds() -> u64 {
    setting("PBM_SEEDS").unwrap_or(20) as u64
}

fn bob(log: &str) -> Step {
    Bob(log.to_owned(), Rider::None)
}

#[test]
fn three_steps_after_a_move() {
    search(&Unsporting::after(&TINY, &[Ann(Play("go"))]), depth(3)).expect_none(4500);
}

#[test]
fn three_steps_with_sealed_dice() {
    search(&Unsporting::after(&SEALED, &[Ann(Play("go"))]), depth(3)).expect_none(2700);
}

/// A line can hold the signature of a move only from entry 5 on, since it needs both seats taken.
#[test]
fn two_steps_after_anns_later_request() {
    let steps = [Ann(Play("go")), bob("go,go,go,go"), Ann(Play("go")), Ann(Ask("step"))];
    search(&Unsporting::after(&TINY, &steps), depth(2)).expect_none(1900);
}

#[test]
fn two_steps_after_a_line_and_a_move_beside_it() {
    let steps = [Ann(Play("go")), Ann(Promise("go,go,go,win")), bob("go,go,go,step")];
    search(&Unsporting::after(&TINY, &steps), depth(2)).expect_none(1150);
}

#[test]
fn two_steps_after_anns_consent_to_a_move_that_she_had_answered() {
    let request = Bob("go,go,go,step".to_owned(), Rider::Ask(4, "go".to_owned()));
    let steps = [Ann(Play("go")), bob("go,go,go,go"), Ann(Play("go")), request, Ann(Agree)];
    search(&Unsporting::after(&TINY, &steps), depth(2)).expect_none(1350);
}

#[test]
fn two_steps_after_an_offer() {
    search(&Unsporting::after(&TINY, &[Ann(Play("go+offer"))]), depth(2)).expect_none(280);
}

#[test]
fn long_walks_with_an_unsporting_opponent() {
    for rules in [&TINY, &SEALED] {
        walk(&Unsporting::after(rules, &[]), seeds(), WALK_LENGTH).expect_none(330);
    }
}

#[test]
fn five_steps_between_honest_players() {
    search(&Honest::new(&TINY), depth(5)).expect_none(1650);
}

#[test]
fn long_walks_between_honest_players() {
    for rules in [&TINY, &SEALED] {
        walk(&Honest::new(rules), seeds(), WALK_LENGTH).expect_none(250);
    }
}

#[test]
fn five_steps_of_a_host_who_also_plays_his_own_second_key() {
    search(&SecondGame::new(Occasion::OpenInvitation), depth(5)).expect_none(420);
}

#[test]
fn five_steps_of_a_member_who_starts_a_pairing_again() {
    search(&SecondGame::new(Occasion::Pairing), depth(5)).expect_none(290);
}
