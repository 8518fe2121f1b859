//! A roll that only one player can see yet.

use pbm::player::{Thinking, TurnRequest};
use pollster::block_on;

use crate::common::cheats::{forced, windmills};
use crate::common::person::*;

fn shows_the_roll(answer: Answer) -> bool {
    answer.unwrap().view().state()["dice_pending"] == false
}

#[test]
fn whatever_depends_on_the_roll_stores_its_log_so_that_no_other_branch_is_played() {
    let game = windmills();
    let log = game[4].to_string();
    let peeks: [&dyn Fn(&Person); 5] = [
        &|ann| assert!(shows_the_roll(ann.open(&log))),
        &|ann| assert_eq!(refusal(ann.play(&log, "A1")), "illegal-move"),
        &|ann| assert_eq!(refusal(ann.play_if(&log, "A2", &["E2,A3"])), "illegal-line"),
        &|ann| assert!(block_on(ann.player.rehearse(&pasted(&log), &TurnRequest::typed("A2"))).is_ok()),
        &|ann| {
            assert!(
                ann.player
                    .hint(&ann.open(&log).unwrap(), Thinking::new(None, pbm::player::Effort::Positions(1)))
                    .is_ok()
            )
        },
    ];
    for peek in peeks {
        let ann = Person::with_key(1);
        peek(&ann);
        assert_eq!(ann.newest(&log), log);
        assert_eq!(refusal(ann.play(&forced(&game[3], "E2", 2), "A2")), "fork");
    }
}

#[test]
fn a_fork_shows_no_roll_and_its_refusal_does_not_depend_on_the_move() {
    let game = windmills();
    let ann = Person::with_key(1);
    ann.open(&game[4].to_string()).unwrap();
    let fork = forced(&game[3], "E2", 2);
    assert_eq!(refusal(ann.open(&fork)), "fork");
    assert_eq!(ann.play(&fork, "A1").unwrap_err(), ann.play(&fork, "A2").unwrap_err());
}

#[test]
fn no_one_else_sees_it_and_a_stranger_stores_nothing() {
    let log = windmills()[4].to_string();
    assert!(!shows_the_roll(Person::with_key(2).open(&log)));
    let stranger = Person::with_key(3);
    assert!(!shows_the_roll(stranger.open(&log)));
    assert!(block_on(stranger.player.game_ids()).unwrap().is_empty());
}

#[test]
fn what_is_handed_on_holds_only_published_rolls() {
    let log = windmills()[4].to_string();
    let opened = Person::with_key(1).open(&log).unwrap();
    assert_eq!(opened.game().to_string(), log);
    assert_eq!(opened.game().view(None).trial().view().state()["log"], serde_json::Value::Null);
    assert!(opened.game().view(None).trial().has_made_up_rolls());
}
