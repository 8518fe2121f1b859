//! What a game that goes to nobody spares its player, and what it still leaves to them.

use pbm::game::Rules;
use pbm::games::{ALL, HOMEBASE, HOMEBASE2, OFLAMERON, WINDMILLS2};
use pbm::log::Mode;
use pbm::notation::Entry;
use pbm::player::Thinking;
use pbm::referee::Invitation;
use pbm::session::Input;
use serde_json::json;

use crate::session::seat::{EFFORT, Seat, cell, invitation};

fn seeded(rules: &'static Rules, mode: Mode, seed: u8) -> Seat {
    let mut invitation = Invitation::new(rules, [seed; 8]);
    invitation.mode = mode;
    Seat::starting(&invitation)
}

/// With Confirm on, so that a test's own Confirm is never one too many.
fn confirming(invitation: &Invitation) -> Seat {
    let mut seat = Seat::starting(invitation);
    seat.press(&[Input::SwitchConfirm]);
    seat
}

#[test]
fn in_every_game_moves_are_taken_back_to_the_start_and_others_can_be_made() {
    for (&rules, side) in ALL.iter().zip(pbm::game::Side::BOTH.into_iter().cycle()) {
        let mut terms = invitation(rules, Mode::Bot);
        terms.side = side;
        let mut seat = confirming(&terms);
        assert!(!seat.offers(Input::TakeBack));
        let mut earlier = Vec::new();
        for _ in 0..2 {
            earlier.push(seat.message());
            seat.play_as_advised();
        }
        while let Some(message) = earlier.pop() {
            seat.press(&[Input::TakeBack]);
            assert_eq!(seat.message(), message, "{}", rules.name());
            seat.reads("news", "Your move is taken back.");
        }
        assert!(!seat.offers(Input::TakeBack));
        seat.come_back();
        seat.play_as_advised();
        assert!(seat.session.game().notices().is_empty() && seat.session.game().due().is_some());
    }
}

#[test]
fn a_game_with_take_backs_against_the_bot_counts_in_no_standings() {
    let mut seat = confirming(&invitation(&WINDMILLS2, Mode::Bot));
    seat.play("A1");
    seat.press(&[Input::TakeBack, Input::Resign, Input::Confirm]);
    assert_eq!(seat.entries(), ["resign"]);
    assert!(!seat.offers(Input::TakeBack));
    assert_eq!(pollster::block_on(seat.player.standings()).unwrap(), []);
    let mut shared = seeded(&WINDMILLS2, Mode::Hotseat, 7);
    shared.play("A1");
    assert!(!shared.offers(Input::TakeBack));
}

#[test]
fn an_armys_last_order_does_not_end_the_turn() {
    let mut seat = seeded(&HOMEBASE, Mode::Bot, 7);
    seat.press(&[Input::Word(0)]);
    while let Some(unit) = seat.screen()["pickable"].get(0).cloned() {
        seat.press(&[cell(unit.as_str().unwrap())]);
        seat.press(&[cell(seat.screen()["lit"][0].as_str().unwrap()), Input::Next]);
    }
    assert!(seat.entries().is_empty());
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries().len(), 2);
}

#[test]
fn where_a_turn_has_one_order_another_unit_changes_the_move() {
    let mut seat = seeded(&HOMEBASE2, Mode::Bot, 7);
    seat.press(&[Input::Word(0)]);
    assert!(seat.entries().is_empty());
    if seat.screen()["pickable"] == json!([]) {
        seat.press(&[Input::Confirm]);
    }
    let entries = seat.entries().len();
    let units = seat.screen()["pickable"].clone();
    let [first, second] = [0, 1].map(|index| units[index].as_str().unwrap());
    for unit in [first, second] {
        seat.press(&[cell(unit)]);
        seat.press(&[cell(seat.screen()["lit"][0].as_str().unwrap())]);
    }
    seat.press(&[Input::Next]);
    assert_eq!(seat.entries().len(), entries);
    seat.press(&[Input::Confirm]);
    assert!(
        seat.entries()[entries].contains(second) && !seat.entries()[entries].contains(&format!("{first}-"))
    );
}

#[test]
fn a_players_own_fight_is_told_as_theirs() {
    let mut seat = seeded(&HOMEBASE, Mode::Bot, 7);
    let mut wins = 0;
    while wins == 0 {
        let Ok(Entry::Turn(turn)) = seat.player.hint(seat.session.game(), Thinking::new(None, EFFORT)) else {
            panic!("no attack was won");
        };
        seat.play(&turn.to_string());
        if turn.to_string().contains('x') {
            let interlude = json!(seat.session.interlude());
            assert_eq!(interlude["busy"], "First your attack is fought, and then the bot moves…");
            let screen = seat.screen();
            let (mine, _) = screen["news"].as_str().unwrap().split_once("; blue").unwrap();
            let has_won = screen["recent"][1]["notes"].to_string().contains("the blue");
            assert!(mine.starts_with("You ") && mine.contains("took") == has_won, "{screen}");
            wins += usize::from(has_won);
        }
    }
}

#[test]
fn a_player_who_can_only_pass_is_not_asked_to() {
    let mut passes = 0;
    for seed in 0..4 {
        let mut terms = Invitation::new(&WINDMILLS2, [seed; 8]);
        terms.mode = Mode::Bot;
        let mut seat = confirming(&terms);
        while let Some(order) = seat.session.game().view().position().orders().first().copied() {
            assert_ne!(order.to_string(), "pass");
            seat.play(&order.to_string());
        }
        passes += seat.entries().iter().step_by(2).filter(|entry| *entry == "pass").count();
    }
    assert!(passes > 0);
}

#[test]
fn oflameron_never_loses_by_the_move_that_it_has_chosen_itself() {
    let mut questions = 0;
    for seed in 0..30 {
        let mut seat = seeded(&OFLAMERON, Mode::Solo, seed);
        seat.press(&[Input::Confirm]);
        assert!(seat.screen()["ending"].is_null(), "{seed}");
        while seat.screen()["ending"].is_null() && seat.screen()["question"].is_null() {
            seat.press(&[Input::Confirm]);
        }
        if !seat.screen()["question"].is_null() {
            questions += 1;
            seat.press(&[Input::Confirm]);
            assert!(!seat.screen()["ending"].is_null());
        } else {
            let before = seat.session.game().view_at(seat.entries().len() - 1).unwrap();
            for order in before.position().orders() {
                let mut position = before.position().clone();
                position.play(&order.to_string()).unwrap();
                assert!(position.outcome().is_some(), "{seed}: {order} would have gone on");
            }
        }
    }
    assert!(questions > 0);
}
