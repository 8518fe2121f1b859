use pbm::games::{DRAUGHTAGONS, HOMEBASE, OFLAMERON, WINDMILLS};
use pbm::log::Mode;
use pbm::referee::Match;
use pbm::session::{Direction, Input};

use crate::session::heaps::HEAPS;
use crate::session::seat::{Seat, all_games, cell, invitation};

#[test]
fn two_friends_play_every_game_to_its_end() {
    for rules in all_games() {
        let mut terms = invitation(rules, Mode::TwoPlayer);
        if rules.name() == DRAUGHTAGONS.name() {
            terms.options.push(("men".to_owned(), "9".to_owned()));
        }
        let mut mover = Seat::starting(&terms);
        let mut waiter = Seat::receiving(2, &mover.message());
        while mover.session.game().view().awaits().is_some() {
            if mover.session.game().due().is_some() {
                mover.play_as_advised();
                assert_eq!(mover.screen()["must_send"], true);
                waiter.receive(&mover.message());
            }
            std::mem::swap(&mut mover, &mut waiter);
        }
        let mut results = [&mover, &waiter].map(|seat| seat.screen()["ending"]["result"].to_string());
        results.sort();
        assert!(results == [r#""lost""#, r#""won""#] || results == [r#""drawn""#; 2], "{results:?}");
        assert_eq!(mover.message(), waiter.message());
        let verified = Match::verify_among(&mover.session.game().game().to_string(), &[rules]).unwrap();
        assert!(verified.view(None).position().outcome().is_some());
    }
}

#[test]
fn a_game_from_outside_gets_words_and_turns_of_several_orders() {
    let mut seat = Seat::starting(&invitation(&HEAPS, Mode::Hotseat));
    seat.reads("words", "adds a stone");
    seat.play("grow");
    seat.press(&[cell("A1")]);
    seat.reads("advice", "Give another order, or confirm.");
    seat.press(&[cell("B4"), Input::Undo, cell("B3"), Input::Confirm, cell("A1")]);
    seat.reads("complaint", "No move of yours starts on A1.");
    seat.press(&[Input::Next, Input::Pick, Input::Confirm]);
    assert_eq!(seat.entries(), ["grow", "A1+B3", "A2"]);
}

#[test]
fn the_bot_answers_within_the_task_and_its_move_is_animated() {
    let mut seat = Seat::starting(&invitation(&WINDMILLS, Mode::Bot));
    seat.play("A1");
    assert_eq!(seat.entries().len(), 2);
    seat.reads("recent", "2. moon");
    assert!(seat.session.take_animation().is_some());
    assert_eq!(seat.screen()["must_send"], false);
}

#[test]
fn a_score_leaves_out_the_move_that_is_not_confirmed() {
    let mut seat = Seat::starting(&invitation(&OFLAMERON, Mode::Solo));
    seat.play("E1");
    let before = seat.screen()["panels"][0].clone();
    seat.press(&[cell("E2")]);
    seat.reads("draft", "Not played yet: E1-E2");
    assert_eq!(seat.screen()["panels"][0], before);
    seat.press(&[Input::Confirm]);
    assert_ne!(seat.screen()["panels"][0], before);
}

#[test]
fn on_a_flipped_board_the_arrows_go_as_they_point() {
    let mut seat = Seat::starting(&invitation(&WINDMILLS, Mode::Hotseat));
    seat.press(&[cell("B2"), Input::Restart, Input::Flip, Input::Arrow(Direction::Up)]);
    assert_eq!(seat.screen()["cursor"], "C2");
    assert_eq!(seat.screen()["flipped"], true);
}

#[test]
fn a_cell_off_the_board_or_a_word_off_the_list_does_nothing() {
    for rules in [&DRAUGHTAGONS, &HOMEBASE, &OFLAMERON, &HEAPS] {
        let mut seat = Seat::starting(&invitation(rules, Mode::Hotseat));
        let before = seat.screen()["draft"].clone();
        seat.press(&[cell("AF32"), Input::Word(usize::MAX), Input::GoTo(usize::MAX), Input::Try]);
        assert_eq!(seat.screen()["draft"], before);
        assert_eq!(seat.screen()["activity"], "play");
    }
}
